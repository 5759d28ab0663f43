package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.ir.Function;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function's scratch memory for each lane, and the calls that need more beyond it. */
public final class Frame {
    private final Set<Function> callees = new LinkedHashSet<>();
    private final List<Registers> wholeWaveRegisters = new ArrayList<>();
    private final List<Registers> wholeWaveTemporaries = new ArrayList<>();
    private final BitSet waveWide = new BitSet();
    private int size;
    private boolean callsIndirectly;
    private boolean isDynamic;
    private boolean isAccessed;
    private int spilledSgprs;
    private int spilledVgprs;

    /** Reserves bytes, and returns their offset from the frame's base. */
    public int allocate(int bytes, int alignment) {
        int offset = Math.ceilDiv(size, alignment) * alignment;
        size = Math.addExact(offset, bytes);
        return offset;
    }

    public int size() {
        return size;
    }

    /** The functions that are called by name, in the order of their first calls. */
    public Set<Function> callees() {
        return callees;
    }

    public boolean callsIndirectly() {
        return callsIndirectly;
    }

    public void addCall(@Nullable Function callee) {
        if (callee == null) {
            callsIndirectly = true;
        } else {
            callees.add(callee);
        }
    }

    public boolean hasCalls() {
        return callsIndirectly || !callees.isEmpty();
    }

    /** Whether the stack grows by amounts that are known only at run time. */
    public boolean isDynamic() {
        return isDynamic;
    }

    public void markDynamic() {
        isDynamic = true;
    }

    /** Whether the stack pointer must be moved past this frame. */
    public boolean needsStackPointer() {
        return hasCalls() || isDynamic;
    }

    /** Notes that code reaches private memory, which it may do through a pointer even if the frame is empty. */
    public void markAccessed() {
        isAccessed = true;
    }

    public boolean usesScratch() {
        return size > 0 || isAccessed || needsStackPointer();
    }

    /** The VGPRs whose lanes hold SGPRs, whether those lanes are active or not. The list may be changed. */
    public List<Registers> wholeWaveRegisters() {
        return wholeWaveRegisters;
    }

    /**
     * Whether a virtual VGPR is written in lanes that are not active. It then lives along the wave's graph, is never
     * spilled, and shares its register only with others of its kind.
     */
    public boolean isWaveWide(int unit) {
        return waveWide.get(unit);
    }

    public void markWaveWide(Registers whole) {
        waveWide.set(whole.unit(), whole.end());
    }

    /** Makes a new register wave-wide if the one whose place it takes is, and returns it. */
    public Registers markLike(Registers whole, Registers model) {
        if (isWaveWide(model.unit())) {
            markWaveWide(whole);
        }
        return whole;
    }

    public boolean hasWaveWideRegisters() {
        return !waveWide.isEmpty();
    }

    /** The physical VGPRs that the wave-wide ones were given. The list may be changed. */
    public List<Registers> wholeWaveTemporaries() {
        return wholeWaveTemporaries;
    }

    /** Dwords of a bank that did not fit its registers. */
    public int spilled(Bank bank) {
        return bank == Bank.SGPR ? spilledSgprs : spilledVgprs;
    }

    /** Takes back all spills, and the bytes beyond those that the frame had before them. */
    public void forgetSpills(int sizeBefore) {
        size = sizeBefore;
        spilledSgprs = 0;
        spilledVgprs = 0;
        wholeWaveRegisters.clear();
    }

    public void countSpill(Bank bank, int dwords) {
        if (bank == Bank.SGPR) {
            spilledSgprs += dwords;
        } else {
            spilledVgprs += dwords;
        }
    }
}
