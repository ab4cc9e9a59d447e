; The installer, for one user and with no need of an administrator. scripts/make-windows defines
; VERSION, BUNDLE (the folder to install), ICON, OUTPUT and REMOVALS (a script that deletes
; the bundle's files one by one, so that nothing of the user's goes with them).
Target amd64-unicode
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Footing"
!define EDITOR "$INSTDIR\bin\footing.exe"

Name Footing
OutFile "${OUTPUT}"
BrandingText "Footing ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Footing"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Japanese
!insertmacro MUI_LANGUAGE PortugueseBR
!insertmacro MUI_LANGUAGE Spanish

!macro EACH_ENDING DO
  !insertmacro ${DO} .anim
  !insertmacro ${DO} .animatn
  !insertmacro ${DO} .bvh
  !insertmacro ${DO} .dae
  !insertmacro ${DO} .fbx
  !insertmacro ${DO} .footing
  !insertmacro ${DO} .glb
  !insertmacro ${DO} .gltf
  !insertmacro ${DO} .npy
  !insertmacro ${DO} .vrm
  !insertmacro ${DO} .vrma
!macroend

; "Open with" offers Footing, and whichever program opened these before still does.
!macro OFFER ENDING
  WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" Footing.File ""
!macroend

!macro WITHDRAW ENDING
  DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" Footing.File
  DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}"
!macroend

; Nothing is touched while a program runs: half of its files could not be replaced.
!macro AWAIT_END PROGRAM
  StrCpy $0 "$INSTDIR\bin\${PROGRAM}"
  ${DoWhile} ${FileExists} $0
    ClearErrors
    FileOpen $1 $0 a
    ${IfNot} ${Errors}
      FileClose $1
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(^FileError_NoIgnore) /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro TELL_EXPLORER
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
  !insertmacro AWAIT_END footing.exe
  !insertmacro AWAIT_END footing-cli.exe
  ; An earlier version knows its own files.
  ${If} ${FileExists} "${EDITOR}"
    ExecWait '"$INSTDIR\uninstall-footing.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${BUNDLE}/*"
  WriteUninstaller "$INSTDIR\uninstall-footing.exe"
  ; This is the folder that a shortcut starts in.
  SetOutPath $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\Footing.lnk" "${EDITOR}"

  WriteRegStr HKCU "${CLASSES}\Footing.File\DefaultIcon" "" "${EDITOR},0"
  WriteRegStr HKCU "${CLASSES}\Footing.File\shell\open\command" "" '"${EDITOR}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.footing" "" Footing.File
  !insertmacro EACH_ENDING OFFER
  !insertmacro TELL_EXPLORER

  WriteRegStr HKCU "${LISTING}" DisplayName Footing
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${EDITOR},0"
  WriteRegStr HKCU "${LISTING}" Publisher "The Footing contributors"
  WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall-footing.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall-footing.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

; The user's presets, settings and unsaved work stay.
Section Uninstall
  !insertmacro AWAIT_END footing.exe
  !insertmacro AWAIT_END footing-cli.exe

  Delete "$SMPROGRAMS\Footing.lnk"
  ReadRegStr $0 HKCU "${CLASSES}\.footing" ""
  ${If} $0 == Footing.File
    DeleteRegValue HKCU "${CLASSES}\.footing" ""
  ${EndIf}
  !insertmacro EACH_ENDING WITHDRAW
  DeleteRegKey HKCU "${CLASSES}\Footing.File"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TELL_EXPLORER

  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall-footing.exe"
  RMDir $INSTDIR
SectionEnd
