/* What Microsoft's and Borland's libraries add to the standard headers. A build gets only the definitions whose names
   its compiler has missed, so none can replace a function of the student's. Each definition is one line. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "tictac_windows.h"

#define scanf_s(...) tictac_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) tictac_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) tictac_scan(0, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s TICTAC_FORMAT
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) ? 0 : errno)
#define gets_s(text, size) (fgets(text, size, stdin) ? ((text)[strcspn(text, "\n")] = 0, text) : 0)
#define strcpy_s(to, ...) (strcpy(to, TICTAC_LAST(__VA_ARGS__)), 0)
#define strcat_s(to, ...) (strcat(to, TICTAC_LAST(__VA_ARGS__)), 0)
#define memcpy_s(to, size, from, count) (memcpy(to, from, count), 0)
#define strtok_s strtok_r
#define localtime_s(to, from) (localtime_r(from, to) == 0)
#define errno_t int
#define __int64 long long
#define _countof(array) (sizeof(array) / sizeof *(array))
#define _stricmp strcasecmp
#define stricmp strcasecmp
#define _strcmpi strcasecmp
#define strcmpi strcasecmp
#define _strdup strdup
#define _itoa tictac_digits
#define itoa tictac_digits
#define _getch() tictac_key(0)
#define getch() tictac_key(0)
#define _getche() tictac_key(1)
#define getche() tictac_key(1)
#define gotoxy(column, row) tictac_move_cursor(row)
#define clrscr() ((void)0)
#define textcolor(colour) ((void)0)
#define textbackground(colour) ((void)0)
#define delay(milliseconds) ((void)0)
#define _sleep(milliseconds) ((void)0)
#define Sleep(milliseconds) ((void)0)

/* In C++ the size of an array may be left out. */
#define TICTAC_SECOND(first, second, ...) second
#define TICTAC_LAST(...) TICTAC_SECOND(__VA_ARGS__, __VA_ARGS__, 0)
#ifdef __cplusplus
template <class... Values> int TICTAC_FORMAT(char *to, const char *format, Values... values) {
    return sprintf(to, format, values...);
}
template <class... Values> int TICTAC_FORMAT(char *to, size_t size, const char *format, Values... values) {
    return snprintf(to, size, format, values...);
}
#else
#define TICTAC_FORMAT snprintf
#define max(one, other) ((one) > (other) ? (one) : (other))
#define min(one, other) ((one) < (other) ? (one) : (other))
#endif
