package dev.wavesmith.amdgpu.compiler.peephole;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.assembler.InlineScope;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.amdgpu.isa.encoding.LineAssembler;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.binary.elf.RelocationNumbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Replaces each inline assembly statement with its instructions. From here on they are instructions like any others, so
 * they get the waits and hazard fixes that they need. A statement's labels are its own, and start new blocks.
 *
 * <p>Expects physical registers, and that no later pass moves instructions.
 */
public final class ExpandInlineAssembly implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        if (!hasAssembly(function)) {
            return;
        }
        Expansion expansion =
                new Expansion(function.target(), function.function().module().inlineAsm());
        function.blocks().forEach(expansion::expand);
        function.setBlocks(expansion.layout);
    }

    private static boolean hasAssembly(MachineFunction function) {
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                if (instruction.opcode() == GpuOpcode.INLINE_ASSEMBLY) {
                    return true;
                }
            }
        }
        return false;
    }

    private static final class Expansion {
        private final Target target;
        private final LineAssembler assembler;
        private final List<MachineBlock> layout = new ArrayList<>();

        /** The labels of the present statement that were named so far, and those of them that were defined. */
        private final Map<String, MachineBlock> labels = new LinkedHashMap<>();

        private final Set<String> defined = new HashSet<>();
        private final List<String> addressed = new ArrayList<>();

        private final InlineScope scope;
        /** How far the statement as written has come since its last {@code s_getpc_b64}; negative before the first. */
        private int sinceProgramCounter;

        Expansion(Target target, String moduleAssembly) {
            this.scope = new InlineScope(target, moduleAssembly);
            this.target = target;
            this.assembler = new LineAssembler(target);
        }

        void expand(MachineBlock block) {
            List<MachineInstruction> code = block.instructions();
            List<MachineBlock> successors = List.copyOf(block.waveSuccessors());
            block.setInstructions(new InstructionList(code.size()));
            block.waveSuccessors().clear();
            layout.add(block);
            for (MachineInstruction instruction : code) {
                if (instruction.opcode() == GpuOpcode.INLINE_ASSEMBLY) {
                    expand(instruction);
                } else {
                    layout.getLast().instructions().add(instruction);
                }
            }
            successors.forEach(layout.getLast()::addWaveSuccessor);
        }

        private void expand(MachineInstruction statement) {
            AssemblyTemplate template = new AssemblyTemplate(statement);
            labels.clear();
            defined.clear();
            addressed.clear();
            sinceProgramCounter = Integer.MIN_VALUE;
            List<String> lines = template.lines();
            for (int number = 0; number < lines.size(); number++) {
                String text = lines.get(number);
                try {
                    scope.read(text, line -> expand(line, statement));
                    if (number == lines.size() - 1) {
                        scope.finishStatement();
                    }
                } catch (SyntaxException error) {
                    throw template.error(error.getMessage() + ", in '" + text.strip() + "'");
                }
            }
            for (String symbol : addressed) {
                if (defined.contains(symbol) || symbol.matches("\\.|\\d+[bf]")) {
                    throw template.error("only a branch can name the label '" + symbol + "'");
                }
            }
            for (String label : labels.keySet()) {
                if (!defined.contains(label)) {
                    throw template.error("the label '" + label + "' is not defined in this statement");
                }
            }
        }

        private void expand(Line line, MachineInstruction statement) {
            for (String label = line.acceptLabel(); label != null; label = line.acceptLabel()) {
                define(label, line);
            }
            if (line.peek() == '.') {
                scope.readDirective(line).forEach(instruction -> add(instruction, line, statement));
            } else if (!line.isAtEnd()) {
                add(assembler.assemble(line, scope.symbols()), line, statement);
            }
        }

        private void add(GpuInstruction source, Line line, MachineInstruction statement) {
            int size = new Encoder(target).encode(source).size();
            sinceProgramCounter = source.opcode() == GpuOpcode.S_GETPC_B64 ? 0 : sinceProgramCounter + size;
            MachineInstruction instruction = convert(source, line).setOrigin(statement.origin());
            if (instruction.is(Flag.READS_M0) && instruction.unit() != Unit.IMAGE) {
                // With M0 as an index it may touch clobbered registers that it does not name, and the wave must have
                // those.
                for (int index = 0; index < statement.resultCount(); index++) {
                    instruction.alsoReading(statement.registers(index));
                }
            }
            layout.getLast().instructions().add(instruction);
            if (instruction.is(Flag.TERMINATOR)) {
                MachineBlock destination = instruction.branchTarget();
                if (destination != null) {
                    layout.getLast().addWaveSuccessor(destination);
                }
                continueIn(newBlock());
            }
        }

        /** A numbered label can be defined many times; {@code 1f} and {@code 1b} are the next and the last {@code 1}. */
        private void define(String label, Line line) {
            if (Character.isDigit(label.charAt(0))) {
                MachineBlock awaited = labels.remove(label + "f");
                continueIn(awaited == null ? newBlock() : awaited);
                labels.put(label + "b", layout.getLast());
                defined.add(label + "b");
            } else if (defined.add(label)) {
                continueIn(labels.computeIfAbsent(label, _ -> newBlock()));
            } else {
                throw line.error("the label '" + label + "' is defined twice");
            }
        }

        private MachineBlock newBlock() {
            return new MachineBlock(null, layout.getLast().loopDepth());
        }

        private void continueIn(MachineBlock next) {
            layout.getLast().addWaveSuccessor(next);
            layout.add(next);
        }

        private MachineInstruction convert(GpuInstruction source, Line line) {
            GpuOpcode opcode = source.opcode();
            if (opcode.is(Flag.CALL)) {
                throw line.error("calls are not supported");
            }
            if (opcode.unit() == Unit.BRANCH
                    && source.operand(Slot.IMMEDIATE) != Off.OFF
                    && !(source.operand(0) instanceof Label)) {
                throw line.error(
                        "a branch needs a label as its only operand, since waits and hints are added to the code");
            }
            MachineInstruction instruction = new MachineInstruction(
                    opcode,
                    source.operands().stream()
                            .map(operand -> convert(operand, line))
                            .toArray(Operand[]::new));
            instruction.setEncoding(source.encoding());
            for (Field field : Field.values()) {
                if (source.fields().has(field)) {
                    instruction.set(field, source.get(field));
                }
            }
            if (source.operand(Slot.ADDRESS) instanceof RegisterList addresses) {
                addresses.registers().stream().skip(1).map(Registers::of).forEach(instruction::alsoReading);
            }
            if (opcode.readsImplicitly(RegisterFile.M0, target)) {
                instruction.alsoReading(Registers.M0);
            }
            if (opcode.is(Flag.READS_VCC) && opcode.unit() == Unit.VALU) {
                instruction.alsoReading(Registers.vcc(target));
            }
            if (source.second() != null) {
                instruction.pairWith(convert(source.second(), line));
            }
            return instruction;
        }

        /** The text counts the bytes from the program counter to its literal, but waits may come between: the encoder counts again. */
        private Operand convert(SymbolReference symbol, Line line) {
            addressed.add(symbol.symbol());
            if (requireNonNull(RelocationNumbers.AMDGPU.kindOf(symbol.kind().elfRelocation()))
                    .isAbsolute()) {
                return new SymbolOperand(symbol);
            }
            if (sinceProgramCounter < 0) {
                throw line.error("a relative address needs an s_getpc_b64 before it in the same statement");
            }
            int written = sinceProgramCounter - Integer.BYTES;
            return new SymbolOperand(new SymbolReference(symbol.symbol(), symbol.kind(), symbol.addend() - written));
        }

        private Operand convert(GpuOperand operand, Line line) {
            return switch (operand) {
                case Register register when Units.has(register.file()) -> Registers.of(register);
                case Register _ -> throw line.error("it uses a register that compiled code cannot use");
                case RegisterList list -> convert(list.registers().getFirst(), line);
                case Immediate immediate -> new Bits(immediate.bits());
                case SymbolReference symbol -> convert(symbol, line);
                case Label label -> labels.computeIfAbsent(label.name(), _ -> newBlock());
                case Off _ -> Absent.OFF;
            };
        }
    }
}
