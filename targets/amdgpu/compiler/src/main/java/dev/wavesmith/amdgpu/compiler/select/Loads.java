package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_2ADDR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_2ADDR_B64;

import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.List;

/** Selects loads, as few instructions as the address space and the alignment allow. */
final class Loads extends Selector {

    private static final int WIDEST_SCALAR_DWORDS = 16;

    private final Addresses addresses;
    private final Pieces pieces;
    private final MemoryModel model;

    Loads(Selection selection, Addresses addresses, MemoryModel model) {
        super(selection);
        this.addresses = addresses;
        this.pieces = new Pieces(selection);
        this.model = model;
    }

    /** Whether a load of less than a dword fills the rest of its register with the sign, and not with zeros. */
    static boolean extendsSign(Instruction load) {
        return load.hasOneUse() && load.user(0).is(Opcode.SEXT);
    }

    void select(Instruction load) {
        Pointer pointer = Pointer.of(load.pointer());
        int bytes = pieces.bytes(load);
        boolean isScalar = isScalar(load, pointer, bytes);
        List<Operand> parts = new ArrayList<>(1);
        model.before(load);
        for (int done = 0; done < bytes; ) {
            Registers preloaded = isScalar ? selection.inputs().preloaded(pointer.plus(done)) : null;
            if (preloaded != null) {
                parts.add(preloaded);
                done += Integer.BYTES;
                continue;
            }
            int size = isScalar ? scalarPiece(bytes - done) : pieces.next(load, done);
            MachineInstruction piece = isScalar ? scalar(pointer.plus(done), size) : vector(load, pointer, done, size);
            builder.add(model.describe(piece, load, pointer.plus(done), size));
            parts.add(piece.operand(0));
            done += size;
        }
        model.after(load);
        values.defineParts(load, parts.toArray(new Operand[0]));
    }

    /** The scalar cache does not see vector stores, so a scalar load must be of memory that none has changed. */
    private boolean isScalar(Instruction load, Pointer pointer, int bytes) {
        return bytes % Integer.BYTES == 0
                && load.alignment() >= Integer.BYTES
                && load.isSimple()
                && values.isScalar(pointer.base())
                && (selection.isInvariant(load) || selection.isUnwritten(load));
    }

    private static int scalarPiece(int bytesLeft) {
        return Math.min(Integer.highestOneBit(bytesLeft), WIDEST_SCALAR_DWORDS * Integer.BYTES);
    }

    private MachineInstruction scalar(Pointer pointer, int bytes) {
        MachineAddress address = addresses.scalar(pointer);
        GpuOpcode opcode = MemoryOpcodes.scalarLoad(bytes / Integer.BYTES);
        return builder.prepare(opcode, address.scalar(), address.vector()).set(Field.OFFSET, address.offset());
    }

    private MachineInstruction vector(Instruction load, Pointer start, int done, int bytes) {
        Pointer pointer = start.plus(done);
        Registers result = builder.newRegisters(Bank.VGPR, Math.ceilDiv(bytes, Integer.BYTES));
        GpuOpcode opcode = pieces.opcodes(load).load(bytes, extendsSign(load));
        if (pointer.addressSpace() == AmdgpuSpace.PRIVATE) {
            MachineAddress address = addresses.scratch(pointer);
            return ScratchAccess.of(opcode, result, address.vector(), address.scalar(), address.offset());
        }
        if (pieces.isLdsPair(load, done, bytes)) {
            MachineAddress address = addresses.lds(pointer, Pieces.pairLimit(bytes), bytes / 2);
            GpuOpcode pair = bytes == Long.BYTES ? DS_LOAD_2ADDR_B32 : DS_LOAD_2ADDR_B64;
            return Pieces.withPairOffsets(new MachineInstruction(pair, result, address.vector()), address, bytes);
        }
        MachineAddress address = opcode.unit() == Unit.LDS
                ? addresses.lds(pointer, MemoryOffsets.max(opcode, target), 1)
                : addresses.wide(opcode, pointer);
        return address.access(opcode, result, Absent.OFF);
    }
}
