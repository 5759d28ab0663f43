package dev.wavesmith.amdgpu.compiler.mir.text;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads machine IR from text. Each function gets an empty IR function to stand for, with its calling convention. */
public final class MachineParser {
    private static final String FUNCTION = "function";
    private static final String BLOCK_PREFIX = "bb.";
    private static final String LANE_ARROW = "lanes->";

    private final MachineFunction function;
    private final Map<String, MachineBlock> blocks = new LinkedHashMap<>();

    private MachineParser(MachineFunction function) {
        this.function = function;
    }

    /** Reads all the functions of a file, and defines them in {@code module}. */
    public static List<MachineFunction> parse(SourceFile source, IrModule module, Target target) {
        List<MirWords> lines = MirWords.split(source);
        List<MachineFunction> functions = new ArrayList<>();
        for (int start = 0, end; start < lines.size(); start = end) {
            end = start + 1;
            while (end < lines.size() && !lines.get(end).peek().equals(FUNCTION)) {
                end++;
            }
            MachineParser parser = new MachineParser(parseHeader(lines.get(start), module, target));
            parser.parseBody(lines.get(start), lines.subList(start + 1, end));
            functions.add(parser.function);
        }
        return functions;
    }

    private static MachineFunction parseHeader(MirWords line, IrModule module, Target target) {
        if (!line.take().equals(FUNCTION)) {
            throw line.error("expected 'function'");
        }
        CallingConvention convention = CallingConvention.C;
        for (CallingConvention candidate : CallingConvention.values()) {
            convention = line.accept(candidate.keyword()) ? candidate : convention;
        }
        String name = line.take();
        if (!name.startsWith("@")) {
            throw line.error("expected the function's name");
        }
        Function stub =
                module.addFunction(unquote(name.substring(1)), module.types().function(Type.VOID, List.of(), false));
        stub.setCallingConvention(convention);
        stub.addBlock("").append(new Instruction(Opcode.UNREACHABLE, Type.VOID));
        MachineFunction function = new MachineFunction(stub, target);
        function.frame().allocate(setting(line, "frame:"), 1);
        requireEnd(line);
        return function;
    }

    static String unquote(String name) {
        return name.replace("\"", "");
    }

    private static int setting(MirWords line, String key) {
        return line.peek().startsWith(key)
                ? line.numberUpTo(Integer.MAX_VALUE, line.take().substring(key.length()))
                : 0;
    }

    private static void requireEnd(MirWords line) {
        if (line.hasNext()) {
            throw line.error("unexpected '" + line.take() + "'");
        }
    }

    /** Makes all the blocks first, so that any line may name a later one. */
    private void parseBody(MirWords header, List<MirWords> lines) {
        Map<MirWords, MachineBlock> starts = new LinkedHashMap<>();
        for (MirWords line : lines) {
            if (line.peek().startsWith(BLOCK_PREFIX) && line.peek().endsWith(":")) {
                starts.put(line, declareBlock(line));
            }
        }
        if (lines.isEmpty() || !starts.containsKey(lines.getFirst())) {
            throw header.error("a function must start with a block, such as 'bb.0:'");
        }
        InstructionParser instructions = new InstructionParser(function, blocks);
        MachineBlock block = function.entry();
        for (MirWords line : lines) {
            block = starts.getOrDefault(line, block);
            if (starts.containsKey(line)) {
                parseSuccessors(line, block, instructions);
            } else {
                block.instructions().add(instructions.parse(line));
            }
            requireEnd(line);
        }
    }

    private MachineBlock declareBlock(MirWords line) {
        String label = line.take().replace(":", "");
        if (blocks.containsKey(label)) {
            throw line.error("there already is a block " + label);
        }
        String name = line.peek().startsWith("\"") ? unquote(line.take()) : null;
        MachineBlock block = new MachineBlock(name, setting(line, "depth:"));
        blocks.put(label, block);
        function.append(block);
        return block;
    }

    private static void parseSuccessors(MirWords line, MachineBlock block, InstructionParser instructions) {
        if (line.accept("->")) {
            while (line.peek().startsWith(BLOCK_PREFIX)) {
                block.addWaveSuccessor(instructions.block(line, line.take()));
            }
        }
        if (!line.accept(LANE_ARROW)) {
            block.laneSuccessors().addAll(block.waveSuccessors());
            return;
        }
        while (line.hasNext()) {
            block.laneSuccessors().add(instructions.block(line, line.take()));
        }
    }
}
