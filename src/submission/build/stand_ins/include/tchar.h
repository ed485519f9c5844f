/* The narrow forms of Microsoft's characters of either width. */
#ifndef _tmain
#define _tmain main
#define _T(text) text
#define _tprintf printf
typedef char _TCHAR;
#endif
