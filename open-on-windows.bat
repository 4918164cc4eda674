@echo off
rem Double-click this file to open the course on Windows.
setlocal
title lecturekit
rem The folder's name is used only here, in quotes, since it may hold ampersands and brackets.
pushd "%~dp0"
if not exist course.py goto in_zip

rem Each is tried, since "python" may be an old one, or only a link to the Microsoft Store.
echo Looking for Python ...
set "found="
for %%v in (3.14 3.13 3.12 3.11 3) do call :try py -%%v
call :try python
call :try python3
if not defined found goto no_python

call %found% course.py %*
if not "%errorlevel%"=="0" goto failed
popd
exit /b 0

rem Only a Python that has run the line can answer 42.
:try
if defined found exit /b
cmd /d /c %* -c "import sys; sys.exit(42 if sys.version_info >= (3, 11) else 1)" <nul >nul 2>nul
if "%errorlevel%"=="42" set "found=%*"
exit /b

:in_zip
echo This file needs the rest of its folder, which is probably still in the zip.
echo Right-click the zip, choose "Extract All", and double-click this file in the new folder.
goto failed

:no_python
echo The course needs Python 3.11 or later, and none was found.
echo Get Python 3.14 from https://www.python.org/downloads/
echo Install it, and double-click this file again.

:failed
echo.
pause
popd
exit /b 1
