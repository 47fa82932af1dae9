# The toolchain for any Linux with glibc 2.28: the system's gcc, on that glibc's headers and libraries.
# SDL loads X11, Wayland and the sound servers at run time, and needs only their headers, which are the system's.
set(sysroot $ENV{PORT_SYSROOT})
set(CMAKE_C_COMPILER gcc)
string(JOIN " " CMAKE_C_FLAGS_INIT --sysroot=${sysroot} -B${sysroot}/usr/lib64 -idirafter /usr/include
       -ffunction-sections -fdata-sections)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${sysroot}/usr/lib64 -L${sysroot}/lib64")
set(CMAKE_PREFIX_PATH $ENV{PORT_PREFIX})
