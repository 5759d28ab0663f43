package dev.wavesmith.ir;

import org.jspecify.annotations.Nullable;

/** A pointer into one address space. */
public final class PointerType extends Type {
    private final int addressSpace;
    private final @Nullable Type pointee;

    PointerType(int addressSpace, @Nullable Type pointee) {
        this.addressSpace = addressSpace;
        this.pointee = pointee;
    }

    @Override
    public int addressSpace() {
        return addressSpace;
    }

    /** What a typed pointer of LLVM 16 and earlier points at; null for an opaque pointer. */
    public @Nullable Type pointee() {
        return pointee;
    }

    @Override
    public String toString() {
        String space = addressSpace == 0 ? "" : " addrspace(" + addressSpace + ")";
        return pointee == null ? "ptr" + space : pointee + space + "*";
    }
}
