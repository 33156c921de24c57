@rem Double-click this to start Middleground with your own Python. Given arguments, it is the middleground command.
@setlocal & set "python=py -3" & py -3 -c "" 2>nul || set "python=python"
@%python% -c "" 2>nul || (echo Install Python from python.org and try again, or use the zip for Windows, which needs none. & pause & exit /b 1)
@%python% "%~dp0tools\launch.py" %*
