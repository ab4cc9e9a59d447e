/* Does to a file what other Windows programs do, until standard input ends.
 *
 *   meddle read FILE   has it open, and lets others read and write it
 *   meddle lock FILE   has it open, and shares it with nobody
 *   meddle hide FILE   hides it, as Explorer does
 *
 * It also uses the desktop, which Wine closes when no program does, and then prints a line. */
#include <stdio.h>
#include <windows.h>

int wmain(int argc, wchar_t **argv);

static BOOL
meddle(const wchar_t *way, const wchar_t *path)
{
  DWORD shared = wcscmp(way, L"read") == 0 ? FILE_SHARE_READ | FILE_SHARE_WRITE : 0;

  if (wcscmp(way, L"hide") == 0)
    return SetFileAttributesW(path, FILE_ATTRIBUTE_HIDDEN);
  return CreateFileW(path, GENERIC_READ, shared, NULL, OPEN_EXISTING, 0, NULL) !=
         INVALID_HANDLE_VALUE;
}

int
wmain(int argc, wchar_t **argv)
{
  if (argc != 3 || !meddle(argv[1], argv[2]))
    return 1;
  GetDesktopWindow();
  puts("done");
  (void)fflush(stdout);
  while (getchar() != EOF)
    continue;
  return 0;
}
