package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Variant;
import dev.wavesmith.base.input.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads an instruction in LLVM's syntax. Text can leave open which encoding is meant, and whether a result or a lane mask
 * was left out, so the parser gives every reading and leaves it to the encoder to say which exist. Safe to share between
 * threads.
 */
public final class Parser {
    private record Suffix(String text, List<Encoding> encodings) {}

    /** Longer ones first; the last matches any mnemonic. */
    private static final List<Suffix> SUFFIXES = List.of(
            new Suffix("_e64_dpp", List.of(Encoding.E64_DPP, Encoding.E64_DPP8)),
            new Suffix("_dpp", List.of(Encoding.DPP, Encoding.DPP8, Encoding.E64_DPP, Encoding.E64_DPP8)),
            new Suffix("_sdwa", List.of(Encoding.SDWA)),
            new Suffix("_e32", List.of(Encoding.E32, Encoding.PLAIN)),
            new Suffix("_e64", List.of(Encoding.E64)),
            new Suffix(
                    "",
                    List.of(
                            Encoding.PLAIN,
                            Encoding.E32,
                            Encoding.E64,
                            Encoding.SDWA,
                            Encoding.DPP,
                            Encoding.DPP8,
                            Encoding.E64_DPP,
                            Encoding.E64_DPP8)));

    private static final String DUAL_PREFIX = "v_dual_";

    /** A GPU's mnemonics never change, and collecting them takes longer than reading a short file. */
    private static final Map<Gpu, Map<String, GpuOpcode>> OPCODES_BY_GPU = new ConcurrentHashMap<>();

    private final Target target;
    private final Map<String, GpuOpcode> opcodes;

    public Parser(Target target) {
        this.target = target;
        Map<String, GpuOpcode> known = OPCODES_BY_GPU.get(target.gpu());
        opcodes = known != null ? known : opcodesOf(target.gpu());
        OPCODES_BY_GPU.putIfAbsent(target.gpu(), opcodes);
    }

    private static Map<String, GpuOpcode> opcodesOf(Gpu gpu) {
        // From gfx11 on, the names of the generations before still work.
        List<Gpu> spellers =
                gpu.has(Feature.TRUE16) ? List.of(gpu, Gpu.GFX1100, Gpu.GFX1030, Gpu.GFX900) : List.of(gpu);
        Map<String, GpuOpcode> opcodes = new LinkedHashMap<>();
        for (Gpu speller : spellers) {
            for (GpuOpcode opcode : GpuOpcode.values()) {
                Variant variant = opcode.variant(speller);
                if (variant != null && opcode.existsOn(gpu)) {
                    opcodes.putIfAbsent(variant.mnemonic(), opcode);
                }
            }
        }
        return opcodes;
    }

    /**
     * The readings of the instruction that takes the rest of the line: at least one, the preferred ones first.
     *
     * @throws SyntaxException if there is none
     */
    public List<GpuInstruction> readings(Line line, Symbols symbols) {
        if (!line.peekWord().startsWith(DUAL_PREFIX)) {
            List<GpuInstruction> readings = single(line, symbols);
            line.expectEnd();
            return readings;
        }
        GpuInstruction first = single(line, symbols).getFirst();
        line.expect("::");
        GpuInstruction second = single(line, symbols).getFirst();
        line.expectEnd();
        return List.of(GpuInstruction.dual(first, second));
    }

    private List<GpuInstruction> single(Line line, Symbols symbols) {
        int start = line.position();
        String mnemonic = line.word("an instruction").toLowerCase(Locale.ROOT);
        boolean dual = mnemonic.startsWith(DUAL_PREFIX);
        Suffix suffix = dual
                ? new Suffix("", List.of(Encoding.DUAL))
                : SUFFIXES.stream()
                        .filter(candidate -> mnemonic.endsWith(candidate.text()))
                        .findFirst()
                        .orElseThrow();
        String name = dual
                ? "v_" + mnemonic.substring(DUAL_PREFIX.length())
                : mnemonic.substring(0, mnemonic.length() - suffix.text().length());
        GpuOpcode opcode = opcodes.get(name.startsWith("v_accvgpr_") && !name.endsWith("_b32") ? name + "_b32" : name);
        if (opcode == null) {
            throw new SyntaxException(
                    start,
                    () -> target.gpu() + " has no instruction '" + name + "'"
                            + Spelling.suggestion(name, opcodes.keySet()));
        }
        List<GpuInstruction> readings = everyShape(line, symbols, opcode, suffix);
        if (readings.isEmpty()) {
            throw new SyntaxException(start, "'" + name + "' has no such encoding on " + target.gpu());
        }
        return readings;
    }

    /** Tries the operands in full, and with those left out that may be. A failure is that of the try that got furthest. */
    private List<GpuInstruction> everyShape(Line line, Symbols symbols, GpuOpcode opcode, Suffix suffix) {
        int start = line.position();
        int end = -1;
        List<GpuInstruction> readings = new ArrayList<>();
        SyntaxException failure = null;
        for (boolean inFull : new boolean[] {true, false}) {
            if (inFull || opcode.operands().stream().anyMatch(Parser::mayBeLeftOut)) {
                line.moveTo(start);
                try {
                    readings.addAll(shape(line, new Expressions(line, symbols), opcode, suffix, inFull));
                    end = line.position();
                } catch (SyntaxException error) {
                    failure = failure == null || error.position() > failure.position() ? error : failure;
                }
            }
        }
        if (end < 0 && failure != null) {
            throw failure;
        }
        line.moveTo(end);
        return readings;
    }

    private static boolean mayBeLeftOut(OperandSpec spec) {
        return spec.isLaneMask() || (spec.isResult() && spec.isOptional());
    }

    private List<GpuInstruction> shape(
            Line line, Expressions expressions, GpuOpcode opcode, Suffix suffix, boolean inFull) {
        OperandParser parser = new OperandParser(line, expressions, target);
        List<GpuOperand> operands = new ArrayList<>();
        boolean first = true;
        for (OperandSpec spec : opcode.operands()) {
            GpuOperand operand = implied(opcode, spec, operands, inFull);
            if (operand == null) {
                if (!first) {
                    line.accept(",");
                }
                first = false;
                operand = parser.parse(opcode, spec);
            }
            operands.add(operand);
        }
        FieldParser fields = new FieldParser(line, expressions, opcode, target, parser.fields());
        fields.parse();
        return suffix.encodings().stream()
                .filter(encoding -> opcode.hasEncoding(encoding, target))
                .filter(encoding -> extension(encoding) == fields.extension()
                        || suffix.encodings().equals(List.of(Encoding.SDWA)))
                .map(encoding -> new GpuInstruction(opcode, encoding, List.copyOf(operands), fields.fields(encoding)))
                .toList();
    }

    /** The operand, if it is not written. */
    private @Nullable GpuOperand implied(GpuOpcode opcode, OperandSpec spec, List<GpuOperand> earlier, boolean inFull) {
        if (spec.isTied()) {
            return earlier.getFirst() == Off.OFF ? null : earlier.getFirst();
        }
        if (spec.isLaneMask() && opcode.is(Flag.WRITES_EXEC) && target.has(Feature.CMPX_WRITES_ONLY_EXEC)) {
            return target.exec();
        }
        if (inFull || !mayBeLeftOut(spec)) {
            return null;
        }
        return spec.isLaneMask() ? target.vcc() : Off.OFF;
    }

    private static Encoding extension(Encoding encoding) {
        return switch (encoding) {
            case SDWA -> Encoding.SDWA;
            case DPP, E64_DPP -> Encoding.DPP;
            case DPP8, E64_DPP8 -> Encoding.DPP8;
            case PLAIN, E32, E64, DUAL -> Encoding.PLAIN;
        };
    }
}
