package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.amdgpu.isa.encoding.LineAssembler;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.util.Set;

/**
 * Reads a file again and again until nothing changes. Each pass takes the symbols that it has not met yet from the pass
 * before, so a name may be used before it is defined; errors count only in the last.
 */
public final class Assembler {
    private static final int MAX_PASSES = 100;

    private final AssemblyRound result;

    /**
     * @param triple says which system the object is for
     * @throws CompileException at the first line that cannot be assembled
     */
    public Assembler(SourceFile source, String triple, Target target) {
        AssemblyInput input = new AssemblyInput(source, triple, target, new LineAssembler(target), new Encoder(target));
        AssemblyRound previous = new AssemblyRound(input, null);
        for (int count = 1; ; count++) {
            AssemblyRound pass = new AssemblyRound(input, previous);
            if (pass.agreesWith(previous) && !pass.padFaultyBranches()) {
                pass.throwFirstError();
                result = pass;
                return;
            }
            if (count == MAX_PASSES) {
                throw new CompileException(source.position(0), "the values of the symbols do not settle");
            }
            previous = pass;
        }
    }

    /** The relocatable object. */
    public byte[] object() {
        return result.finish().toRelocatable();
    }

    /** The object, linked on its own for a runtime to load. */
    public byte[] codeObject() {
        return result.finish().toSharedObject();
    }

    /** The names that the text defines. */
    public Set<String> definedNames() {
        return result.definedNames();
    }

    /** The text again, with each instruction in its full form and, if asked for, its bytes. */
    public String listing(boolean showsEncodings) {
        return result.listing(showsEncodings);
    }
}
