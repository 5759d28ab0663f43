package dev.wavesmith.debugview.view;

import java.util.List;

/** The names of DWARF's language codes. */
final class Languages {
    /** From code 1 on. */
    private static final List<String> NAMES =
            List.of(("C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 "
                            + "Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 "
                            + "OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig "
                            + "Crystal 0x29 C_plus_plus_17 C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo "
                            + "GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL")
                    .split(" "));

    private static final int MIPS_ASSEMBLER = 0x8001;

    private Languages() {}

    static String name(long code) {
        if (code >= 1 && code <= NAMES.size()) {
            return "DW_LANG_" + NAMES.get((int) code - 1);
        }
        return code == MIPS_ASSEMBLER ? "DW_LANG_Mips_Assembler" : "DW_LANG_0x" + Long.toHexString(code);
    }
}
