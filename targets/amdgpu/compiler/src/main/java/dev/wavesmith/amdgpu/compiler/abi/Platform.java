package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The runtime that will load a module's code.
 *
 * @param codeObjectVersion 4, 5 or 6; it matters under {@link Os#HSA} only
 */
public record Platform(Os os, String vendor, String environment, int codeObjectVersion) {
    /** The module flag that holds the code object version, times 100. */
    private static final String VERSION_FLAG = "amdhsa_code_object_version";

    private static final int FIRST_GENERIC_VERSION = 6;

    private static final String MODULE_FLAGS = "llvm.module.flags";
    private static final int OLDEST_VERSION = 4;
    private static final int NEWEST_VERSION = 6;

    /** The operating system part of the triple. */
    public enum Os {
        /** The ABI of Mesa's first OpenCL driver, which puts the grid's sizes ahead of a kernel's arguments. */
        NONE("unknown", Elf.ELFOSABI_NONE, 36, 4),
        HSA("amdhsa", Elf.ELFOSABI_AMDGPU_HSA, 0, 8),
        PAL("amdpal", Elf.ELFOSABI_AMDGPU_PAL, 0, 4),
        MESA("mesa3d", Elf.ELFOSABI_AMDGPU_MESA3D, 0, 4);

        private final String spelling;
        private final int elfOsAbi;
        final int firstArgumentOffset;
        final int implicitArgumentAlignment;

        Os(String spelling, int elfOsAbi, int firstArgumentOffset, int implicitArgumentAlignment) {
            this.spelling = spelling;
            this.elfOsAbi = elfOsAbi;
            this.firstArgumentOffset = firstArgumentOffset;
            this.implicitArgumentAlignment = implicitArgumentAlignment;
        }

        private static Os named(String name) {
            for (Os os : values()) {
                if (os.spelling.equals(name)) {
                    return os;
                }
            }
            return NONE;
        }
    }

    /** Reads the module's triple and flags. */
    public static Platform of(IrModule module) {
        long flag = module.moduleFlag(VERSION_FLAG, NEWEST_VERSION * 100);
        if (flag % 100 != 0 || flag < OLDEST_VERSION * 100 || flag > NEWEST_VERSION * 100) {
            throw new CompileException(
                    "the module flag " + VERSION_FLAG + " is " + flag + ", but must be 400, 500 or 600");
        }
        Triple triple = module.triple();
        boolean hasVendor = !triple.vendor().isEmpty() && !triple.vendor().equals(triple.os());
        return new Platform(
                Os.named(triple.os()), hasVendor ? triple.vendor() : "unknown", triple.environment(), (int) flag / 100);
    }

    /** Sets the module flag that {@link #of} reads. */
    public static void setCodeObjectVersion(IrModule module, int version) {
        Metadata mustAgree = new Metadata.Wrapped(module.constants().integer(Type.I32, 1));
        Metadata value = new Metadata.Wrapped(module.constants().integer(Type.I32, version * 100L));
        List<MetadataNode> flags = new ArrayList<>(module.namedMetadata(MODULE_FLAGS));
        flags.removeIf(flag -> flag.operandCount() > 1 && flag.string(1).equals(VERSION_FLAG));
        flags.add(MetadataNode.tuple(mustAgree, new Metadata.Text(VERSION_FLAG), value));
        module.namedMetadata().put(MODULE_FLAGS, flags);
    }

    public boolean isHsa() {
        return os == Os.HSA;
    }

    /** Whether the implicit arguments hold the grid's sizes, the apertures and the queue, as they do from version 5. */
    public boolean hasGridInImplicitArguments() {
        return codeObjectVersion > OLDEST_VERSION;
    }

    /** Whether the compiler pads the end of the code for instruction prefetch. Mesa's drivers do that themselves. */
    public boolean padsCode() {
        return os == Os.HSA || os == Os.PAL;
    }

    /** Whether an address can come from a global offset table. The graphics drivers' loaders make none. */
    public boolean hasOffsetTable() {
        return os == Os.HSA || os == Os.NONE;
    }

    /** Whether a note names the GPU. AMDHSA has it in the metadata. */
    public boolean hasIsaNote() {
        return os == Os.PAL || os == Os.MESA;
    }

    public boolean knowsGenericTargets() {
        return !isHsa() || codeObjectVersion >= FIRST_GENERIC_VERSION;
    }

    public int elfOsAbi() {
        return os.elfOsAbi;
    }

    /** The ELF header counts from code object version 2. */
    public int elfAbiVersion() {
        return isHsa() ? codeObjectVersion - 2 : 0;
    }

    /** The normalized triple and the GPU, as in {@code amdgcn-amd-amdhsa--gfx900:xnack-}. */
    public String targetId(Target target) {
        return "amdgcn-" + vendor + "-" + os.spelling + "-" + environment + "-" + target.id();
    }
}
