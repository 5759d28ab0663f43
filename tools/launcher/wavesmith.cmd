@echo off
rem Starts Wavesmith on Windows. UNTESTED: this has never been run on Windows.
rem An archive that was built on another system has no runtime for Windows, and then needs a Java 25 of the user's.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0runtime\bin\java.exe" set "java=%~dp0runtime\bin\java.exe"

set compilers=1
for %%c in (run check fuzz reduce) do if "%~1"=="%%c" set compilers=4

"%java%" "@%~dp0lib\jvm.options" -XX:TieredStopAtLevel=%compilers% %WAVESMITH_JAVA_OPTIONS% ^
  -cp "%~dp0lib\wavesmith.jar" dev.wavesmith.cli.Main %*
exit /b %errorlevel%
