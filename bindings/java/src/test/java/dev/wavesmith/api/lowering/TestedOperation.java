package dev.wavesmith.api.lowering;

import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Type;
import java.math.BigInteger;

/**
 * A piece of IR that computes {@code %r} from {@code %x}, {@code %y} and {@code %z}, and is defined for all of them. It
 * may also use {@code %memory}, which points at 128 aligned bytes of its own that are compared afterwards,
 * the LDS array {@code @shared}, and the function {@code @swap}.
 *
 * @param ulps how far a floating-point result may be from the reference
 */
record TestedOperation(String operand, String result, String body, int ulps) {
    /** The bytes for one operand or result of one work-item. */
    static final int SLOT = 128;

    /** Three operands, the result, and the memory. */
    static final int ROW = 5 * SLOT;

    static final int RESULT = 3 * SLOT;
    static final int MEMORY = 4 * SLOT;

    private static final String SWAP = """
            define internal {$T, i8, $T} @swap($T %first, i8 signext %tag, $T %second) noinline {
              %one = insertvalue {$T, i8, $T} poison, $T %second, 0
              %two = insertvalue {$T, i8, $T} %one, i8 %tag, 1
              %all = insertvalue {$T, i8, $T} %two, $T %first, 2
              ret {$T, i8, $T} %all
            }
            """;

    /** In the body, {@code $T} stands for the operands' type, {@code $R} for the result's, and ';' ends a line. */
    static TestedOperation of(String operand, String result, String body) {
        return new TestedOperation(operand, result, body.replace("$T", operand).replace("$R", result), 0);
    }

    static TestedOperation of(String type, String body) {
        return of(type, type, body);
    }

    TestedOperation within(int tolerance) {
        return new TestedOperation(operand, result, body, tolerance);
    }

    String module() {
        return """
                target triple = "amdgcn-amd-amdhsa"
                @shared = internal addrspace(3) global [8192 x i8] poison, align 16

                define amdgpu_kernel void @operation(ptr addrspace(1) %%rows) {
                entry:
                  %%item = call i32 @llvm.amdgcn.workitem.id.x()
                  %%x.at = getelementptr [%d x i8], ptr addrspace(1) %%rows, i32 %%item
                  %%y.at = getelementptr i8, ptr addrspace(1) %%x.at, i32 128
                  %%z.at = getelementptr i8, ptr addrspace(1) %%x.at, i32 256
                  %%r.at = getelementptr i8, ptr addrspace(1) %%x.at, i32 384
                  %%memory = getelementptr i8, ptr addrspace(1) %%x.at, i32 512
                  %%x = load $T, ptr addrspace(1) %%x.at, align 16
                  %%y = load $T, ptr addrspace(1) %%y.at, align 16
                  %%z = load $T, ptr addrspace(1) %%z.at, align 16
                  %s
                  store %s %%r, ptr addrspace(1) %%r.at, align 16
                  ret void
                }
                %s
                """.formatted(ROW, body.replace("; ", "\n  "), result, body.contains("@swap") ? SWAP : "")
                .replace("$T", operand);
    }

    /** Whether two encodings of a lane of the result agree. */
    boolean accepts(Type lane, BigInteger expected, BigInteger actual) {
        if (!(lane instanceof FloatType format) || format.bits() > Long.SIZE) {
            return expected.equals(actual);
        }
        if (Double.isNaN(format.decode(expected.longValue())) || Double.isNaN(format.decode(actual.longValue()))) {
            return Double.isNaN(format.decode(expected.longValue())) && Double.isNaN(format.decode(actual.longValue()));
        }
        return expected.subtract(actual).abs().compareTo(BigInteger.valueOf(ulps)) <= 0;
    }
}
