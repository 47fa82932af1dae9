/* On Windows this comes before all of Lua's source, and gives it a C library that does as Linux's does. */
#pragma once

#include "base/number_format.h"
#include "platform/windows/c_library.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* With no frame, a longjmp only restores the registers. To unwind each function on the way is far slower. */
#define LUAI_TRY(lua, jump, action)      \
    if (_setjmp((jump)->b, NULL) == 0) { \
        action                           \
    }
#define LUAI_THROW(lua, jump) longjmp((jump)->b, 1)
#define luai_jmpbuf jmp_buf

/* Lua takes any Windows but CE for C89, and would then work out math.log(x, 2) and hexadecimal numerals in
 * other ways. It would also load C modules, which on Windows bring a second Lua whose tables are not ours. */
#define _WIN32_WCE
#define LUA_PATH_DEFAULT "./?.lua;./?/init.lua"
#define LUA_CPATH_DEFAULT ""
#include <luaconf.h>
#undef _WIN32_WCE
#define l_likely luai_likely /* luaconf.h gives these only once a file has said that it is part of Lua. */
#define l_unlikely luai_unlikely

#undef l_sprintf
#define l_sprintf(text, size, format, value) \
    _Generic((value),                          \
        double: number_format,                 \
        void *: pointer_format,                \
        const void *: pointer_format,          \
        default: snprintf)(text, size, format, value)

#undef ferror
#undef feof

#define fopen windows_fopen
#define freopen(path, mode, stream) \
    (windows_fseek(stream, 0, SEEK_SET), stream) /* Lua does it only to leave text mode. */
#define tmpfile windows_tmpfile
#define getc windows_getc
#define ungetc windows_ungetc
#define fread windows_fread
#define fprintf(stream, format, value)         \
    _Generic((value), double                   \
             : windows_write_double, long long \
             : windows_write_integer, default  \
             : fprintf)(stream, format, value)
#define ferror windows_ferror
#define feof windows_feof
#define clearerr windows_clearerr
#define fclose windows_fclose
#define setvbuf windows_setvbuf
#define fwrite windows_fwrite
#define fflush windows_fflush
#define strerror windows_strerror
#define rename windows_rename
#define remove windows_remove
#define getenv windows_getenv
#define mktime windows_mktime
#define strftime windows_strftime

#define l_system windows_system
#define l_popen(lua, command, mode) windows_popen(command, mode)
#define l_pclose(lua, stream) windows_pclose(stream)
#define l_fseek windows_fseek
#define l_ftell windows_ftell
#define l_seeknum long long
#define l_gmtime windows_gmtime
#define l_localtime windows_localtime
#define LUA_TMPNAMBUFSIZE 1024
#define lua_tmpnam(path, failed) ((failed) = !windows_tmpname(path, LUA_TMPNAMBUFSIZE))
