# The toolchain for any Linux with glibc 2.28: the system's gcc, on that glibc's headers and libraries.
# SDL loads X11, Wayland and the sound servers at run time, and needs only their headers, which are the system's.
set(sysroot $ENV{PORT_SYSROOT})
set(CMAKE_C_COMPILER gcc)
string(JOIN " " CMAKE_C_FLAGS_INIT --sysroot=${sysroot} -B${sysroot}/usr/lib64 -isystem ${sysroot}/usr/include
       -idirafter /usr/include -ffunction-sections -fdata-sections)
# SDL's checks link with the system's X11, which needs a later glibc.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${sysroot}/usr/lib64 -L${sysroot}/lib64 -Wl,--allow-shlib-undefined")
set(CMAKE_PREFIX_PATH $ENV{PORT_PREFIX})
