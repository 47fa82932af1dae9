"""Asks an X window to close, as a window manager does: close_window.py ID. xdotool can only destroy one."""

import sys
from ctypes import CDLL, Structure, byref, c_int, c_long, c_ulong, c_void_p


class ClientMessage(Structure):
    _fields_ = [
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),  # As long as any XEvent.
    ]


CLIENT_MESSAGE = 33

x11 = CDLL("libX11.so.6")
x11.XOpenDisplay.restype = c_void_p
x11.XInternAtom.restype = c_ulong
display, window = c_void_p(x11.XOpenDisplay(None)), int(sys.argv[1])
message = ClientMessage(type=CLIENT_MESSAGE, window=window, format=32)
message.message_type = x11.XInternAtom(display, b"WM_PROTOCOLS", 0)
message.data[0] = x11.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
x11.XSendEvent(display, c_ulong(window), 0, c_long(0), byref(message))
x11.XCloseDisplay(display)
