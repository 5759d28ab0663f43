package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Constraint;
import dev.wavesmith.amdgpu.compiler.mir.Constraint.Role;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Selects a call of inline assembly as one pseudo-instruction. Its results are the outputs and then the clobbered
 * registers, and its sources are the inputs. The text is read only once these have registers.
 */
final class InlineAssembly extends Selector {
    /** Operands that ask for any AGPRs get those after the ones that the statement names. */
    private int nextAgpr;

    InlineAssembly(Selection selection) {
        super(selection);
    }

    void select(Instruction call, InlineAsm assembly) {
        List<Constraint> outputs = Constraint.of(assembly, Role.OUTPUT);
        List<Constraint> inputs = Constraint.of(assembly, Role.INPUT);
        Type result = call.type();
        long resultCount = result.isVoid() ? 0 : result.isAggregate() ? result.elementCount() : 1;
        if (assembly.constraints().contains("*")) {
            throw builder.error("inline assembly cannot have operands in memory");
        }
        if (outputs.size() != resultCount || inputs.size() != call.argumentCount()) {
            throw builder.error("the constraints of the inline assembly do not match its results and arguments");
        }
        nextAgpr = Stream.of(Role.values())
                .flatMap(role -> Constraint.of(assembly, role).stream())
                .map(Constraint::register)
                .mapToInt(named -> named != null && named.file() == RegisterFile.AGPR ? named.end() : 0)
                .max()
                .orElse(0);
        List<Registers> results = new ArrayList<>();
        for (int index = 0; index < outputs.size(); index++) {
            results.add(registersFor(outputs.get(index), result.isAggregate() ? result.elementType(index) : result));
        }
        List<Operand> operands = new ArrayList<>(results);
        for (Constraint clobber : Constraint.of(assembly, Role.CLOBBER)) {
            // Memory and SCC count as clobbered anyway, and a register that the GPU lacks holds nothing of ours.
            Register register = clobber.register();
            if (register != null && isUsable(register)) {
                operands.add(Registers.of(register));
            }
        }
        int written = operands.size();
        operands.addAll(sources(call, inputs, results));
        builder.append(new MachineInstruction(GpuOpcode.INLINE_ASSEMBLY, written, operands.toArray(new Operand[0])));
        values.defineParts(call, results.stream().map(this::inOwnRegisters).toArray(Operand[]::new));
        if (operands.contains(Registers.M0)) {
            builder.setM0(Absent.OFF);
        }
    }

    private List<Operand> sources(Instruction call, List<Constraint> inputs, List<Registers> results) {
        List<Operand> sources = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            Constraint input = inputs.get(index);
            Value argument = call.operand(index);
            Bank bank = input.bank();
            boolean isNumber = argument instanceof ConstantInt || argument instanceof ConstantFloat;
            if (input.allowsConstant() && isNumber && values.get(argument) instanceof Bits bits) {
                sources.add(bits);
            } else if (input.allowsConstant() && argument instanceof GlobalValue global) {
                sources.add(new SymbolOperand(new SymbolReference(global.name(), SymbolReference.Kind.ABS32_LO, 0)));
            } else if (input.allowsConstant() && bank == null) {
                throw builder.error("the inline assembly constraint '" + input.code() + "' needs a constant number");
            } else if (bank != null && bank != Bank.AGPR && !input.namesRegister()) {
                sources.add(values.in(checked(bank, argument.type()), argument));
            } else {
                Registers place = input.tiedOutput() < 0
                        ? registersFor(input, argument.type())
                        : tied(input, argument.type(), results);
                values.copy(place, values.dwords(argument));
                sources.add(place);
            }
        }
        return sources;
    }

    private Registers tied(Constraint input, Type type, List<Registers> results) {
        int output = input.tiedOutput();
        if (output >= results.size() || results.get(output).dwords() != values.dwordCount(type)) {
            throw builder.error("the inline assembly has no output " + output + " of the size of " + type);
        }
        return results.get(output);
    }

    private Registers registersFor(Constraint constraint, Type type) {
        Bank bank = constraint.bank();
        Register named = constraint.register();
        int dwords = values.dwordCount(type);
        // One SGPR or VGPR stands for as many from there on as the value needs.
        Register whole = named == null || named.dwords() > 1 || bank == Bank.AGPR ? named : named.part(0, dwords);
        if (bank == Bank.AGPR && whole == null) {
            whole = new Register(RegisterFile.AGPR, nextAgpr + nextAgpr % 2, dwords);
            nextAgpr = whole.end();
        }
        if (bank == null || (whole != null && !isUsable(whole))) {
            throw builder.error(
                    "the inline assembly constraint '" + constraint.code() + "' is not supported on " + target.gpu());
        }
        if (whole != null && whole.dwords() != dwords) {
            throw builder.error("a value of type " + type + " does not fit " + constraint.code());
        }
        checked(bank, type);
        return whole == null ? builder.newRegisters(bank, dwords) : Registers.of(whole);
    }

    private Bank checked(Bank bank, Type type) {
        if (type == Type.I1 && bank != Bank.SGPR) {
            throw builder.error("an i1 operand of inline assembly is a lane mask, and needs the constraint 's'");
        }
        return bank;
    }

    private boolean isUsable(Register register) {
        RegisterFile file = register.file();
        int count = switch (file) {
            case SGPR -> target.capacities().addressableSgprs();
            case VGPR -> Target.ADDRESSABLE_VGPRS;
            case AGPR -> target.has(Feature.AGPRS) ? Target.ADDRESSABLE_VGPRS : 0;
            case VCC, EXEC -> 2;
            case M0 -> 1;
            default -> 0;
        };
        return register.end() <= count;
    }

    /** A fixed register is given back at once. */
    private Registers inOwnRegisters(Registers result) {
        if (result.isVirtual()) {
            return result;
        }
        Registers own = builder.newRegisters(result.bank() == Bank.SGPR ? Bank.SGPR : Bank.VGPR, result.dwords());
        builder.copy(own, result);
        return own;
    }
}
