package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import dev.wavesmith.optimizer.analysis.Divergence;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns phis into copies as their edges are selected. Each phi has a carrier register, which every predecessor writes
 * and the phi's block then reads, so no edge needs splitting and the copies of one edge cannot disturb each other.
 * Coalescing removes most of them.
 */
final class Phis extends Selector {
    /** A phi's register, and what is asked of the phi at each of its edges, of which it may have thousands. */
    private static final class Carrier {
        private static final int MOST_EDGES_TO_SEARCH = 8;

        final Registers registers;

        /** Whether each lane passes at most one edge that may set its bit, so that bits only ever need adding. */
        final boolean startsAsZero;

        private final Instruction phi;
        private final @Nullable Map<Block, Value> incoming;

        Carrier(Instruction phi, Registers registers) {
            this.phi = phi;
            this.registers = registers;
            incoming = phi.operandCount() > MOST_EDGES_TO_SEARCH ? new HashMap<>() : null;
            boolean isSetOnce = true;
            for (int index = 0; index < phi.operandCount(); index++) {
                boolean isFalse = phi.operand(index) instanceof Constant constant && constant.isZero();
                isSetOnce &= isFalse || phi.incomingBlock(index).successorCount() == 1;
                if (incoming != null) {
                    incoming.put(phi.incomingBlock(index), phi.operand(index));
                }
            }
            startsAsZero = isSetOnce;
        }

        Value incomingValue(Block from) {
            return incoming == null ? phi.incomingValue(from) : requireNonNull(incoming.get(from));
        }
    }

    private final Divergence divergence;
    private final @Nullable Carrier[] carriers;

    Phis(Selection selection) {
        super(selection);
        this.divergence = selection.divergence();
        this.carriers = new Carrier[selection.function().valueIdBound()];
    }

    void select(Instruction phi) {
        Registers carrier = carrier(phi).registers;
        Registers result = builder.newRegisters(carrier.bank(), carrier.dwords());
        builder.copy(result, carrier);
        values.define(phi, result);
    }

    /** Begins the life of the lane masks that the predecessors of a rejoin block will each add their lanes to. */
    void openMasks(Block rejoin, Block anchor) {
        for (Instruction phi : rejoin.phis()) {
            if (phi.type() == Type.I1 && phi.incomingIndex(anchor) < 0) {
                builder.copy(carrier(phi).registers, carrier(phi).startsAsZero ? Bits.ZERO : OFF);
            }
        }
    }

    /** Writes what the phis of {@code to} get when lanes come from {@code from}. */
    void carry(Block from, Block to) {
        boolean meetsOtherLanes = divergence.isRejoin(to) && divergence.order().anchor(to) != from;
        for (Instruction phi = to.first(); phi != null && phi.is(Opcode.PHI); phi = phi.next()) {
            Value incoming = carrier(phi).incomingValue(from);
            if (phi.type() != Type.I1 || !meetsOtherLanes || bringsAllLanes(from, to, carrier(phi))) {
                values.copy(carrier(phi).registers, values.dwords(incoming));
            } else if (!hasBeenCarried(from, to, carrier(phi))) {
                mergeMask(phi, incoming);
            }
        }
    }

    /** Whether no other lane's bit matters: none waits on the way, and no later edge counts on finding zeros. */
    private boolean bringsAllLanes(Block from, Block to, Carrier carrier) {
        BlockOrder order = divergence.order();
        Block waiting = divergence.firstWaiting(from);
        return order.position(from) < order.position(to)
                && (waiting == null || order.position(waiting) > order.position(to))
                && (!carrier.startsAsZero || from.successorCount() == 1);
    }

    /** Whether the only block before {@code from} has written the same value, as it does for the lanes of both its edges. */
    private static boolean hasBeenCarried(Block from, Block to, Carrier carrier) {
        return from.predecessorCount() == 1
                && from.predecessor(0).successors().contains(to)
                && carrier.incomingValue(from.predecessor(0)) == carrier.incomingValue(from);
    }

    private void mergeMask(Instruction phi, Value incoming) {
        if (incoming instanceof Undefined) {
            return;
        }
        MaskOpcodes masks = selection.masks();
        Registers carrier = carrier(phi).registers;
        Registers exec = selection.exec();
        Operand lanes = values.get(incoming);
        if (lanes.equals(Bits.ALL_ONES)) {
            builder.emit(masks.or(), carrier, carrier, exec);
            return;
        }
        if (!carrier(phi).startsAsZero) {
            builder.emit(masks.andNot(), carrier, carrier, exec);
        }
        if (!lanes.equals(Bits.ZERO)) {
            builder.emit(masks.or(), carrier, carrier, selection.comparisons().activeLanes(incoming));
        }
    }

    private Carrier carrier(Instruction phi) {
        Carrier carrier = carriers[phi.id()];
        if (carrier == null) {
            Type type = phi.type();
            boolean isScalar = type == Type.I1 || (divergence.isUniform(phi) && !type.isFloat());
            carrier = new Carrier(phi, builder.newRegisters(isScalar ? Bank.SGPR : Bank.VGPR, values.dwordCount(type)));
            carriers[phi.id()] = carrier;
        }
        return carrier;
    }
}
