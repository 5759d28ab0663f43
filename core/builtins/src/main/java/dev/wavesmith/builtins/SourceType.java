package dev.wavesmith.builtins;

import org.jspecify.annotations.Nullable;

/** A parameter's type in the source language, as its mangled name gives it. Qualifiers are left out. */
public sealed interface SourceType {
    /** The scalar that this type is, holds in its lanes or points to; null if there is none. */
    @Nullable
    Scalar scalar();

    /** The fundamental types, named as in OpenCL C. */
    enum Scalar implements SourceType {
        VOID(0),
        BOOL(1),
        CHAR(8),
        UCHAR(8),
        SHORT(16),
        USHORT(16),
        INT(32),
        UINT(32),
        LONG(64),
        ULONG(64),
        HALF(16),
        FLOAT(32),
        DOUBLE(64);

        private final int bits;

        Scalar(int bits) {
            this.bits = bits;
        }

        public int bits() {
            return bits;
        }

        public boolean isFloat() {
            return this == HALF || this == FLOAT || this == DOUBLE;
        }

        public boolean isUnsigned() {
            return this == BOOL || this == UCHAR || this == USHORT || this == UINT || this == ULONG;
        }

        @Override
        public Scalar scalar() {
            return this;
        }
    }

    /** A vector such as {@code float4}. */
    record Vector(Scalar scalar, int length) implements SourceType {}

    /** A pointer or a reference. */
    record Pointer(SourceType pointee, int addressSpace) implements SourceType {
        @Override
        public @Nullable Scalar scalar() {
            return pointee.scalar();
        }
    }

    /** A structure, an enumeration or an opaque type such as {@code ocl_image2d_ro}. */
    record Named(String name) implements SourceType {
        @Override
        public @Nullable Scalar scalar() {
            return null;
        }
    }
}
