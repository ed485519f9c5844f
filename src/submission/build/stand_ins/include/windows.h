/* The calls that decorate a console game. Colours, sounds and pauses do nothing. */
#ifndef TICTAC_WINDOWS_API_H
#define TICTAC_WINDOWS_API_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tictac_windows.h"

typedef int BOOL, INT;
typedef short SHORT;
typedef long LONG;
typedef char CHAR, TCHAR;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD, *LPDWORD;
typedef void *HANDLE, *HWND;
typedef const char *LPCSTR;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define TEXT(text) text
#define MAX_PATH 260
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 0x01
#define FOREGROUND_GREEN 0x02
#define FOREGROUND_RED 0x04
#define FOREGROUND_INTENSITY 0x08
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

#define TICTAC_SUCCEEDS(call) static __inline__ BOOL call { return TRUE; }
TICTAC_SUCCEEDS(Beep(DWORD pitch, DWORD milliseconds))
TICTAC_SUCCEEDS(SetConsoleCP(UINT page))
TICTAC_SUCCEEDS(SetConsoleOutputCP(UINT page))
TICTAC_SUCCEEDS(SetConsoleMode(HANDLE console, DWORD mode))
TICTAC_SUCCEEDS(SetConsoleTitle(const void *title))
TICTAC_SUCCEEDS(SetConsoleTitleA(const void *title))
TICTAC_SUCCEEDS(SetConsoleTitleW(const void *title))
TICTAC_SUCCEEDS(SetConsoleTextAttribute(HANDLE console, WORD colours))
TICTAC_SUCCEEDS(GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *cursor))
TICTAC_SUCCEEDS(SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *cursor))
TICTAC_SUCCEEDS(SetConsoleScreenBufferSize(HANDLE console, COORD size))
TICTAC_SUCCEEDS(SetConsoleWindowInfo(HANDLE console, BOOL absolute, const SMALL_RECT *window))
TICTAC_SUCCEEDS(FlushConsoleInputBuffer(HANDLE console))
TICTAC_SUCCEEDS(FillConsoleOutputAttribute(HANDLE console, WORD colours, DWORD count, COORD from, LPDWORD done))
TICTAC_SUCCEEDS(FillConsoleOutputCharacter(HANDLE console, CHAR filler, DWORD count, COORD from, LPDWORD done))
#define FillConsoleOutputCharacterA FillConsoleOutputCharacter

static __inline__ void Sleep(DWORD milliseconds) {}
static __inline__ HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static __inline__ UINT GetConsoleOutputCP(void) { return CP_UTF8; }
static __inline__ BOOL GetConsoleMode(HANDLE console, LPDWORD mode) { return *mode = ENABLE_PROCESSED_OUTPUT; }
static __inline__ BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return tictac_move_cursor(place.Y); }
static __inline__ BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *screen) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{120, 50}, {0, 0}, 7, {0, 0, 119, 49}, {120, 50}};
    *screen = usual;
    screen->dwCursorPosition.Y = (SHORT)tictac_cursor_row();
    return TRUE;
}
#endif
