exports_files([
    "wavesmith",
    "lib/libwavesmith.so.1",
])
