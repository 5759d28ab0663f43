package example;

import dev.wavesmith.api.Compilation;
import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.api.Executable;
import dev.wavesmith.api.KernelArgument;
import dev.wavesmith.api.KernelLaunch;
import dev.wavesmith.api.OpenCl;
import dev.wavesmith.api.RunOptions;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Builds {@code out[i] = i * i + offset}, and runs it as AMD machine code; with {@code --vulkan}, on a driver too. */
public final class Squares {
    private static final int GLOBAL_MEMORY = 1;
    private static final int COUNT = 256;
    private static final int OFFSET = 7;

    private Squares() {}

    public static void main(String[] arguments) {
        runAndCheck("gfx1100", compile("gfx1100"));
        byte[] shader = compile("vulkan");
        if (List.of(arguments).contains("--vulkan")) {
            runAndCheck("vulkan", shader);
        }
    }

    /** A portable kernel, which asks for its id as OpenCL C does and so compiles for every target. */
    private static IrModule build() {
        IrModule module = new IrModule("squares");
        module.setTriple(new Triple("spirv64-unknown-unknown"));
        Type pointer = module.types().pointer(GLOBAL_MEMORY);
        Function kernel = module.addFunction("squares", module.types().function(Type.VOID, pointer, Type.I32));
        kernel.setCallingConvention(CallingConvention.SPIR_KERNEL);

        Builder b = Builder.atEnd(kernel.addBlock("entry"));
        Value id = OpenCl.call(b, "get_global_id", Type.I64, b.i32(0));
        Value index = b.trunc(id, Type.I32);
        b.store(b.add(b.mul(index, index), kernel.argument(1)), b.gep(Type.I32, kernel.argument(0), id));
        b.ret();
        return module;
    }

    /** Compiling uses a module up, so each target gets its own. */
    private static byte[] compile(String target) {
        byte[] code = Compilation.of(build(), CompileOptions.forTarget(target)).bytes();
        System.out.println(target + ": compiled to " + code.length + " bytes");
        return code;
    }

    private static void runAndCheck(String target, byte[] code) {
        ByteBuffer out = ByteBuffer.allocate(COUNT * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (Executable program = Executable.load("squares", code, RunOptions.defaults())) {
            program.run(KernelLaunch.of("squares", COUNT)
                    .withArguments(List.of(KernelArgument.buffer(out.array()), KernelArgument.i32(OFFSET))));
        }
        for (int i = 0; i < COUNT; i++) {
            int value = out.getInt();
            if (value != i * i + OFFSET) {
                throw new IllegalStateException(target + ": element " + i + " is " + value);
            }
        }
        System.out.println(target + ": correct in all " + COUNT + " elements");
    }
}
