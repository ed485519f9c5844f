/* What a precompiled header of Visual Studio's usually holds. Students often leave theirs out. */
#include <stdio.h>
#include <stdlib.h>

#include "tchar.h"
#ifdef __cplusplus
#include <iostream>
#include <string>
#endif
