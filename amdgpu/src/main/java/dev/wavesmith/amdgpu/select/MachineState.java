package dev.wavesmith.amdgpu.select;

import static dev.wavesmith.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.isa.GpuOpcode.S_MOV_B64;
import static dev.wavesmith.isa.GpuOpcode.S_SENDMSG_RTN_B32;
import static dev.wavesmith.isa.GpuOpcode.S_SENDMSG_RTN_B64;
import static dev.wavesmith.isa.GpuOpcode.S_TTRACEDATA;

import dev.wavesmith.amdgpu.frame.Convention;
import dev.wavesmith.amdgpu.mir.Bank;
import dev.wavesmith.amdgpu.mir.Bits;
import dev.wavesmith.amdgpu.mir.Operand;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.amdgpu.mir.Symbol;
import dev.wavesmith.amdgpu.mir.Units;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.SymbolReference;

/** Selects the intrinsics that read special registers, or talk to the hardware around the wave. */
final class MachineState extends Selector {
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
        Symbol symbol = new Symbol(new SymbolReference(node.string(0), SymbolReference.Kind.ABS32_LO, 0));
        return builder.append(builder.prepare(S_MOV_B32, symbol)).operand(0);
    }

    Operand messageWithAnswer(Instruction call) {
        return builder.compute(isWide(call) ? S_SENDMSG_RTN_B64 : S_SENDMSG_RTN_B32, Bits.of(immediate(call, 0)));
    }

    void traceData(Instruction call) {
        builder.setM0(values.low(call.operand(0)));
        builder.emit(S_TTRACEDATA);
    }
}
