package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BARRIER_SIGNAL_ISFIRST;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_SCC1;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LG_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CSELECT_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CSELECT_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_GETREG_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SENDMSG_RTN_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SENDMSG_RTN_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETREG_IMM32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_TTRACEDATA;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAITCNT;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/** Selects the intrinsics that read special registers, or talk to the hardware around the wave. */
final class MachineState extends Selector {
    private static final int WAVE_ID_SHIFT = 25;
    private static final int WAVE_ID_BITS = 5;
    private static final Bits MEMORY_VIOLATION = Bits.of(HardwareField.MEMORY_VIOLATION.operand());

    /** Where M0 holds the number of a resource for global wave synchronization. */
    private static final int RESOURCE_SHIFT = 16;

    MachineState(Selection selection) {
        super(selection);
    }

    Operand readRegister(Instruction call) {
        String name =
                call.operand(0) instanceof MetadataOperand operand && operand.metadata() instanceof MetadataNode node
                        ? node.string(0)
                        : "";
        Registers register = switch (name) {
            case "m0" -> Registers.M0;
            case "exec" -> new Registers(Bank.SGPR, Units.EXEC, 2);
            case "exec_lo" -> new Registers(Bank.SGPR, Units.EXEC, 1);
            case "exec_hi" -> new Registers(Bank.SGPR, Units.EXEC + 1, 1);
            case "flat_scratch" -> flatScratch();
            case "flat_scratch_lo" -> flatScratch().dword(0);
            case "flat_scratch_hi" -> flatScratch().dword(1);
            default -> throw builder.error("cannot read a register named '" + name + "'");
        };
        if (register.dwords() != values.dwordCount(call.type())) {
            throw builder.error("register " + name + " cannot be read as " + call.type());
        }
        return builder.compute(register.dwords() == 1 ? S_MOV_B32 : S_MOV_B64, register);
    }

    private Registers flatScratch() {
        if (target.has(Feature.FLAT_SCRATCH_IN_HARDWARE_REGISTER) || target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
            throw builder.error(target.gpu() + " has no flat_scratch register");
        }
        return new Registers(Bank.SGPR, Units.FLAT_SCRATCH, 2);
    }

    /** Only a callee has a return address, and it cannot see those of its callers. */
    Operand returnAddress(Instruction call) {
        return immediate(call, 0) != 0 || Convention.isEntry(selection.function())
                ? Bits.ZERO
                : selection.inputs().receive(Convention.RETURN_ADDRESS);
    }

    /** A constant that the driver fills in for a symbol. */
    Operand relocatedConstant(Instruction call) {
        if (!(call.operand(0) instanceof MetadataOperand operand && operand.metadata() instanceof MetadataNode node)) {
            throw selection.cannotSelect(call);
        }
        SymbolOperand symbol = new SymbolOperand(new SymbolReference(node.string(0), SymbolReference.Kind.ABS32_LO, 0));
        return builder.append(builder.prepare(S_MOV_B32, symbol)).operand(0);
    }

    void sendMessage(Instruction call, GpuOpcode opcode) {
        builder.setM0(values.low(call.operand(1)));
        builder.emit(opcode, Bits.of(immediate(call, 0)));
    }

    Operand messageWithAnswer(Instruction call) {
        return builder.compute(isWide(call) ? S_SENDMSG_RTN_B64 : S_SENDMSG_RTN_B32, Bits.of(immediate(call, 0)));
    }

    void traceData(Instruction call) {
        builder.setM0(values.low(call.operand(0)));
        builder.emit(S_TTRACEDATA);
    }

    Operand implicitBuffer() {
        if (Convention.leadingSgprs(selection.function()) == 0) {
            throw builder.error("only a shader for mesa3d has an implicit buffer");
        }
        return selection.inputs().receive(Convention.IMPLICIT_BUFFER_POINTER);
    }

    /** The wave's number within its work-group. */
    Operand waveId() {
        if (!target.has(Feature.WORKGROUP_IDS_IN_TRAP_REGISTERS)) {
            throw builder.lacks("the wave's id in a register", gpu -> gpu.has(Feature.WORKGROUP_IDS_IN_TRAP_REGISTERS));
        }
        return selection
                .dwords()
                .field(builder.compute(S_MOV_B32, Convention.ARCHITECTED_WAVE_ID), WAVE_ID_SHIFT, WAVE_ID_BITS, false);
    }

    /** Whether the wave is the first to signal. In a group of one wave the instruction leaves SCC alone. */
    Operand signalBarrier(Instruction call) {
        builder.emit(S_CMP_EQ_U32, Bits.ZERO, Bits.ZERO);
        builder.emit(S_BARRIER_SIGNAL_ISFIRST, Bits.of(immediate(call, 0)));
        return builder.compute(target.isWave32() ? S_CSELECT_B32 : S_CSELECT_B64, Bits.of(-1), Bits.ZERO);
    }

    /** A barrier or semaphore across work-groups. The last argument numbers it, and any before that is a count. */
    void synchronizeGlobally(Instruction call, GpuOpcode opcode) {
        MachineBlock retry = target.has(Feature.GWS_REPLAY) ? null : builder.goOn(1);
        if (retry != null) {
            builder.emit(S_SETREG_IMM32_B32, MEMORY_VIOLATION, Bits.ZERO);
        }
        Operand resource = values.low(call.operand(call.argumentCount() - 1));
        builder.setM0(
                resource instanceof Bits number
                        ? Bits.of((int) number.value() << RESOURCE_SHIFT)
                        : selection.dwords().shift(Opcode.SHL, resource, Bits.of(RESOURCE_SHIFT)));
        MachineInstruction operation = new MachineInstruction(opcode, 0, new Operand[0]);
        if (call.argumentCount() > 1) {
            // Where tuples are aligned, the count must be in an even register.
            Registers pair = builder.newRegisters(Bank.VGPR, 2);
            values.copy(pair, new Operand[] {values.low(call.operand(0)), Absent.OFF});
            operation = new MachineInstruction(opcode, pair.dword(0)).alsoReading(pair);
        }
        builder.add(
                operation.set(Field.GDS, 1).setMemory(AccessedMemory.in(AmdgpuSpace.GDS, AccessedMemory.Kind.ORDERED)));
        builder.emit(S_WAITCNT, Bits.ZERO);
        if (retry != null) {
            builder.emit(S_CMP_LG_U32, builder.compute(S_GETREG_B32, MEMORY_VIOLATION), Bits.ZERO);
            builder.branch(S_CBRANCH_SCC1, retry);
            retry.laneSuccessors().add(retry);
            builder.goOn(-1);
        }
    }
}
