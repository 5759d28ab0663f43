package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOperand;

/** Some bytes of the register file that have no place yet. */
public final class VirtualRegister {
    private final int number;
    private int bytes;
    private boolean isAligned;
    private boolean isCarried;
    private boolean isPinned;
    private boolean isPermanent;
    private int home = -1;

    VirtualRegister(int number, int bytes, boolean isAligned) {
        this.number = number;
        this.bytes = bytes;
        this.isAligned = isAligned;
    }

    public int number() {
        return number;
    }

    public int bytes() {
        return bytes;
    }

    public void setBytes(int bytes) {
        this.bytes = bytes;
    }

    /** Whether it must start a register. Any other is small, and shares one with its like. */
    public boolean isAligned() {
        return isAligned;
    }

    public void setAligned(boolean isAligned) {
        this.isAligned = isAligned;
    }

    /** Whether it takes a value round a loop, and so changes at the loop's end. */
    public boolean isCarried() {
        return isCarried;
    }

    public void setCarried(boolean isCarried) {
        this.isCarried = isCarried;
    }

    /** Whether it must stay itself, and in registers. */
    public boolean isPinned() {
        return isPinned;
    }

    public void setPinned(boolean isPinned) {
        this.isPinned = isPinned;
    }

    /** Whether it is live everywhere. */
    public boolean isPermanent() {
        return isPermanent;
    }

    public void setPermanent(boolean isPermanent) {
        this.isPermanent = isPermanent;
    }

    /** The register in which a thread finds it at the start, or -1. */
    public int home() {
        return home;
    }

    public void setHome(int home) {
        this.home = home;
    }

    public int registers() {
        return Math.ceilDiv(bytes, XeGpu.REGISTER_BYTES);
    }

    public XeOperand region(int offset, DataType type, int stride) {
        return XeOperand.of(XeOperand.File.VIRTUAL, number, offset, type, stride);
    }
}
