@echo off
rem Runs Penstock from this checkout, building the jar first if it is missing or older than the source.
setlocal
set "PENSTOCK_HOME=%~dp0"
set "PENSTOCK_JAR=%~dp0target\penstock.jar"

if not exist "%PENSTOCK_JAR%" goto build
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:PENSTOCK_HOME; $built = (Get-Item -LiteralPath $env:PENSTOCK_JAR).LastWriteTime; $newer = @(Get-Item pom.xml) + @(Get-ChildItem src, adapters -Recurse -File) | Where-Object { $_.LastWriteTime -gt $built -and ($_.Name -eq 'pom.xml' -or $_.FullName -like '*\src\main\*') }; exit [int][bool]$newer" <nul
if not errorlevel 1 goto run

:build
echo Building "%PENSTOCK_JAR%" ... 1>&2
pushd "%PENSTOCK_HOME%"
call mvn --batch-mode --quiet -Dquick -Dmaven.test.skip --projects src/cli --also-make package 1>&2 <nul
set "BUILD_STATUS=%errorlevel%"
popd
if not "%BUILD_STATUS%"=="0" (
  echo penstock: the build failed. It needs a JDK and Maven on the PATH. 1>&2
  exit /b 1
)

:run
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" %JAVA_OPTS% -jar "%PENSTOCK_JAR%" %*
exit /b %errorlevel%
