@rem Double-click this to start Middleground with your own Python. Given arguments, it is the middleground command.
@setlocal & set "python=py -3" & py -3 -c pass 2>nul & if errorlevel 1 set "python=python"
@%python% -c pass 2>nul & if errorlevel 1 echo Install Python from python.org and try again, or use the zip, which needs none. & pause & exit /b 1
@%python% "%~dp0tools\launch.py" %*
