package dev.wavesmith.amdgpu.compiler.mir.text;

import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.AluDelay;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import dev.wavesmith.amdgpu.isa.syntax.RegisterNames;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the instructions of one function. Virtual registers are numbered anew, in the order they first appear. */
final class InstructionParser {
    private static final String PAIR = "::";
    private static final int WIDEST_TUPLE = 1024;
    private static final Pattern PHYSICAL = Pattern.compile("([sva])(?:(\\d+)|\\[(\\d+):(\\d+)])");
    private static final Pattern VIRTUAL = Pattern.compile("(%([sva])\\d+(?:x(\\d+))?)(?:\\[(\\d+)(?::(\\d+))?])?");
    private static final Pattern SYMBOL = Pattern.compile("@(\"[^\"]*\"|[^@+]+)((?:@\\w+)*)([+-]\\d+)?");
    private static final Pattern SETTING = Pattern.compile("(\\w+):(\\S+)");
    private static final Pattern NAMED_VALUE = Pattern.compile("(\\w+)\\((\\w+)\\)");
    private static final List<String> SKIPS = List.of("SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4");
    private static final List<Register> SPECIAL_REGISTERS = List.of(
            Register.VCC,
            Register.VCC_LO,
            Register.VCC_HI,
            Register.EXEC,
            Register.EXEC_LO,
            Register.EXEC_HI,
            Register.FLAT_SCRATCH,
            Register.FLAT_SCRATCH_LO,
            Register.FLAT_SCRATCH_HI,
            Register.M0,
            Register.NULL,
            Register.SCC,
            new Registers(Bank.SGPR, Units.SHARED_BASE, 2).physical(),
            new Registers(Bank.SGPR, Units.PRIVATE_BASE, 2).physical());

    private final MachineFunction function;
    private final Map<String, MachineBlock> blocks;
    private final Map<String, Registers> virtuals = new HashMap<>();

    InstructionParser(MachineFunction function, Map<String, MachineBlock> blocks) {
        this.function = function;
        this.blocks = blocks;
    }

    MachineInstruction parse(MirWords line) {
        MachineInstruction instruction = parseHalf(line);
        if (line.accept(PAIR)) {
            instruction.pairWith(parseHalf(line));
        }
        return instruction;
    }

    MachineBlock block(MirWords line, String label) {
        MachineBlock block = blocks.get(label);
        if (block == null) {
            throw line.error("there is no block " + label);
        }
        return block;
    }

    private MachineInstruction parseHalf(MirWords line) {
        List<Operand> operands = new ArrayList<>();
        if (line.hasAhead("=", PAIR)) {
            while (!line.accept("=")) {
                operands.add(parseOperand(line));
            }
        }
        int results = operands.size();
        GpuOpcode opcode = line.constant(GpuOpcode.values(), line.take(), "opcode");
        if (opcode.unit() != Unit.PSEUDO && !opcode.existsOn(function.target())) {
            throw line.error(function.target().gpu() + " has no instruction '"
                    + opcode.name().toLowerCase(Locale.ROOT) + "'");
        }
        if (NAMED_VALUE.matcher(line.peek()).matches()) {
            operands.add(parseNamedValues(line, opcode));
        }
        while (line.hasNext()
                && !line.peek().equals(PAIR)
                && !SETTING.matcher(line.peek()).matches()) {
            operands.add(parseOperand(line));
        }
        if (opcode.unit() != Unit.PSEUDO
                && (results != opcode.resultCount()
                        || operands.size() < opcode.operands().size())) {
            throw line.error(MachinePrinter.word(opcode) + " has " + opcode.resultCount() + " results and "
                    + (opcode.operands().size() - opcode.resultCount()) + " sources");
        }
        MachineInstruction instruction = new MachineInstruction(opcode, results, operands.toArray(new Operand[0]));
        while (line.hasNext() && !line.peek().equals(PAIR)) {
            parseSetting(line, instruction);
        }
        return instruction;
    }

    private static void parseSetting(MirWords line, MachineInstruction instruction) {
        Matcher setting = SETTING.matcher(line.take());
        if (!setting.matches()) {
            throw line.error("expected a setting, such as offset:4");
        }
        String value = setting.group(2);
        AccessedMemory access = instruction.memory();
        switch (setting.group(1)) {
            case "encoding" -> instruction.setEncoding(line.constant(Encoding.values(), value, "encoding"));
            case "space" ->
                instruction.setMemory(AccessedMemory.in((int) line.number(value), AccessedMemory.Kind.PLAIN));
            case "access" ->
                instruction.setMemory(AccessedMemory.in(
                        access == null ? AmdgpuSpace.FLAT : access.addressSpace(),
                        line.constant(AccessedMemory.Kind.values(), value, "kind of access")));
            default ->
                instruction.set(line.constant(Field.values(), setting.group(1), "field"), (int) line.number(value));
        }
    }

    /** The operand of {@code s_waitcnt} or {@code s_delay_alu}, as assembly spells it. */
    private Bits parseNamedValues(MirWords line, GpuOpcode opcode) {
        Map<String, String> values = new HashMap<>();
        while (line.hasNext()) {
            line.accept("|");
            Matcher value = NAMED_VALUE.matcher(line.take());
            if (!value.matches()) {
                throw line.error("expected a named value, such as vmcnt(0)");
            }
            values.put(value.group(1), value.group(2));
        }
        if (opcode == GpuOpcode.S_DELAY_ALU) {
            int skip = Math.max(SKIPS.indexOf(values.getOrDefault("instskip", "SAME")), 0);
            return Bits.of(new AluDelay(dependency(line, values, 0), skip, dependency(line, values, 1)).pack());
        }
        WaitCounts counts = new WaitCounts(
                count(line, values, "vmcnt"), count(line, values, "expcnt"), count(line, values, "lgkmcnt"));
        return Bits.of(counts.pack(function.target().gpu()));
    }

    private static AluDelay.Dependency dependency(MirWords line, Map<String, String> values, int slot) {
        return line.constant(
                AluDelay.Dependency.values(), values.getOrDefault("instid" + slot, "NO_DEP"), "dependency");
    }

    private static int count(MirWords line, Map<String, String> values, String counter) {
        String count = values.get(counter);
        return count == null ? Integer.MAX_VALUE : line.numberUpTo(Byte.MAX_VALUE, count);
    }

    private Operand parseOperand(MirWords line) {
        String word = line.take();
        if (word.equals("off")) {
            return Absent.OFF;
        } else if (word.startsWith("bb.")) {
            return block(line, word);
        } else if (word.startsWith("%")) {
            return parseVirtual(line, word);
        } else if (word.startsWith("@")) {
            return parseSymbol(line, word);
        }
        return Character.isLetter(word.charAt(0)) ? parsePhysical(line, word) : new Bits(line.number(word));
    }

    private static Registers parsePhysical(MirWords line, String word) {
        Matcher name = PHYSICAL.matcher(word);
        if (name.matches()) {
            boolean isVector = !name.group(1).equals("s");
            int highest = (isVector ? Target.ADDRESSABLE_VGPRS : Units.VCC) - 1;
            int last = line.numberUpTo(highest, name.group(name.group(2) == null ? 4 : 2));
            int first = name.group(2) == null ? line.numberUpTo(last, name.group(3)) : last;
            return switch (name.group(1)) {
                case "s" -> Registers.sgpr(first, last - first + 1);
                case "v" -> Registers.vgpr(first, last - first + 1);
                default -> Registers.agpr(first, last - first + 1);
            };
        }
        for (Register special : SPECIAL_REGISTERS) {
            if (RegisterNames.of(special).equals(word)) {
                return Registers.of(special);
            }
        }
        throw line.error("unknown register '" + word + "'");
    }

    private Registers parseVirtual(MirWords line, String word) {
        Matcher name = VIRTUAL.matcher(word);
        if (!name.matches()) {
            throw line.error("expected a virtual register, such as %s1 or %v2x4[0:1]");
        }
        Bank bank = switch (name.group(2)) {
            case "s" -> Bank.SGPR;
            case "v" -> Bank.VGPR;
            default -> Bank.AGPR;
        };
        int dwords = name.group(3) == null ? 1 : Math.max(line.numberUpTo(WIDEST_TUPLE, name.group(3)), 1);
        Registers whole = virtuals.computeIfAbsent(name.group(1), _ -> function.newRegisters(bank, dwords));
        if (name.group(4) == null) {
            return whole;
        }
        int last = line.numberUpTo(dwords - 1, name.group(name.group(5) == null ? 4 : 5));
        int first = line.numberUpTo(last, name.group(4));
        return whole.part(first, last - first + 1);
    }

    private static SymbolOperand parseSymbol(MirWords line, String word) {
        Matcher symbol = SYMBOL.matcher(word);
        for (SymbolReference.Kind kind : SymbolReference.Kind.values()) {
            if (symbol.matches() && kind.suffix().equals(symbol.group(2))) {
                long addend = symbol.group(3) == null ? 0 : line.number(symbol.group(3));
                return new SymbolOperand(new SymbolReference(MachineParser.unquote(symbol.group(1)), kind, addend));
            }
        }
        throw line.error("expected a symbol, such as @callee@rel32@lo+4");
    }
}
