package dev.wavesmith.amdgpu.compiler.analysis;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.compiler.mir.text.MachinePrinter;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.OperandWidths;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the form of machine code: its branches and graphs, its operands, and, once it has registers, its encodings. */
public final class MachineVerifier {
    private final Target target;
    private final Encoder encoder;

    private MachineVerifier(MachineFunction function) {
        this.target = function.target();
        this.encoder = new Encoder(target);
    }

    public static void verify(MachineFunction function) {
        MachineVerifier verifier = new MachineVerifier(function);
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                String fault = verifier.faultOf(instruction, block);
                if (fault != null) {
                    throw function.function()
                            .error("bad machine code in '" + function.function().name() + "': " + fault + ": "
                                    + MachinePrinter.print(instruction, function));
                }
            }
        }
    }

    private @Nullable String faultOf(MachineInstruction instruction, MachineBlock block) {
        MachineBlock destination = instruction.branchTarget();
        if (destination != null && !block.waveSuccessors().contains(destination)) {
            return "a branch that the wave's graph lacks";
        }
        if (instruction.isCopy() && instruction.operand(1) instanceof Registers source) {
            Registers copy = instruction.registers(0);
            return copy.dwords() != source.dwords() || (source.isVector() && !copy.isVector())
                    ? "an impossible copy"
                    : null;
        }
        if (instruction.unit() == Unit.PSEUDO) {
            return null;
        }
        List<OperandSpec> specs = instruction.opcode().operands();
        if (!instruction.opcode().existsOn(target) || instruction.operandCount() < specs.size()) {
            return "no such instruction on " + target.gpu();
        }
        boolean isPhysical = true;
        for (int index = 0; index < instruction.operandCount(); index++) {
            Operand operand = instruction.operand(index);
            if (index < specs.size() && isSharedByHalves(operand, specs.get(index))) {
                isPhysical = false;
            } else if (index < specs.size() && !fits(operand, specs.get(index), instruction)) {
                return "operand " + index + " does not fit";
            }
            isPhysical &= !(operand instanceof Registers registers && registers.isVirtual());
        }
        return !isPhysical || encoder.canEncode(instruction.toGpu(target, _ -> Immediate.of(0))) ? null : "no encoding";
    }

    /** Such a source becomes a pair only when copies are expanded. */
    private static boolean isSharedByHalves(Operand operand, OperandSpec spec) {
        return spec.type() == ValueType.PACKED_F32
                && !spec.isResult()
                && operand instanceof Registers registers
                && registers.dwords() == 1;
    }

    private boolean fits(Operand operand, OperandSpec spec, MachineInstruction instruction) {
        if (!(operand instanceof Registers registers)) {
            return operand != OFF || spec.isOptional();
        }
        // An image's address may go on in further operands.
        boolean isOpen = instruction.unit() == Unit.IMAGE && spec.slot() == Slot.ADDRESS;
        int dwords = isOpen || spec.dwords(target) == OperandSpec.VARIABLE
                ? OperandSpec.VARIABLE
                : OperandWidths.dwords(instruction.opcode(), spec, instruction.fields(), false, target);
        return (registers.isVector()
                        ? spec.operandClass().allowsVgpr()
                        : spec.operandClass().allowsSgpr())
                && (dwords == OperandSpec.VARIABLE || dwords == registers.dwords() || registers.unit() == Units.NULL)
                && (!spec.isTied() || instruction.operand(0) == OFF || operand.equals(instruction.operand(0)));
    }
}
