@rem Double-click this to start Middleground. Given arguments, it is the middleground command.
@if not exist "%~dp0python\python.exe" echo Unpack the whole zip first: right-click it and choose Extract All. & pause & exit /b 1
@"%~dp0python\python.exe" "%~dp0python\launch.py" %*
