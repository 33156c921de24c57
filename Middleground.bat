@echo off
rem Double-click this to start Middleground on Windows. The first start installs it into the folder .venv.
title Middleground
cd /d "%~dp0"
fc /b constraints.txt .venv\installed.txt >nul 2>nul && goto run
echo Setting Middleground up. This takes a minute or two.
set PYTHON=python
where py >nul 2>nul && set PYTHON=py -3
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" || goto nopython
%PYTHON% -m venv .venv || goto failed
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable . || goto failed
copy /y constraints.txt .venv\installed.txt >nul
:run
.venv\Scripts\python -m middleground serve || goto failed
exit /b 0
:nopython
echo Middleground needs Python 3.11 or later. Install it from python.org, then double-click this again.
:failed
pause
exit /b 1
