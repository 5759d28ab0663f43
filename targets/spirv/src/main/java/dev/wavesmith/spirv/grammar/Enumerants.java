package dev.wavesmith.spirv.grammar;

/** The small enumerations whose values count up from zero and need nothing that their instruction does not. */
public final class Enumerants {
    private Enumerants() {}

    /** An enumerant whose value is its place in the list. */
    public interface Counted extends Enumerant {
        int ordinal();

        @Override
        default EnumerantRow row() {
            return new EnumerantRow(ordinal(), Requirement.NONE);
        }
    }

    /** The language that a module was written in. */
    public enum SourceLanguage implements Counted {
        Unknown,
        ESSL,
        GLSL,
        OpenCL_C,
        OpenCL_CPP
    }

    /** Whether pointers are addresses, and how wide. */
    public enum AddressingModel implements Counted {
        Logical,
        Physical32,
        Physical64,
        PhysicalStorageBuffer64 {
            @Override
            public EnumerantRow row() {
                return new EnumerantRow(5348, Requirement.NONE);
            }
        }
    }

    /** Whose rules order memory. */
    public enum MemoryModel implements Counted {
        Simple,
        GLSL450,
        OpenCL,
        Vulkan
    }

    /** The invocations that an operation concerns. */
    public enum Scope implements Counted {
        CrossDevice,
        Device,
        Workgroup,
        Subgroup,
        Invocation
    }

    /** Which module defines a symbol. */
    public enum LinkageType implements Counted {
        Export,
        Import,
        LinkOnceODR {
            @Override
            public EnumerantRow row() {
                return new EnumerantRow(2, Requirement.NONE.or(Extension.SPV_KHR_linkonce_odr));
            }
        }
    }

    /** How a word holds the lanes of a dot product. */
    public enum PackedVectorFormat implements Counted {
        PackedVectorFormat4x8Bit
    }

    /** How a parameter is passed and used. */
    public enum FunctionParameterAttribute implements Counted {
        Zext,
        Sext,
        ByVal,
        Sret,
        NoAlias,
        NoCapture,
        NoWrite,
        NoReadWrite
    }

    /** How a conversion rounds. */
    public enum FPRoundingMode implements Counted {
        RTE,
        RTZ,
        RTP,
        RTN
    }

    /** What a kernel may do with an image or a pipe. */
    public enum AccessQualifier implements Counted {
        ReadOnly,
        WriteOnly,
        ReadWrite
    }

    /** The layout of texels, which OpenCL leaves to the host. */
    public enum ImageFormat implements Counted {
        Unknown
    }

    /** What a sampler reads outside the image. */
    public enum SamplerAddressingMode implements Counted {
        None,
        ClampToEdge,
        Clamp,
        Repeat,
        RepeatMirrored
    }

    /** How a sampler blends texels. */
    public enum SamplerFilterMode implements Counted {
        Nearest,
        Linear
    }

    /** The bits of a selection's control mask. */
    public enum SelectionControl implements Counted {
        None,
        Flatten,
        DontFlatten
    }
}
