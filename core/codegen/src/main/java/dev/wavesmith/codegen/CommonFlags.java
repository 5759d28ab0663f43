package dev.wavesmith.codegen;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.verify.TypeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The flags of {@code llc} that say something which the IR could say itself. They are applied by making it say so. */
public final class CommonFlags {
    public static final BackendFlag CONTRACTION = BackendFlag.of(
            "fp-contract",
            "WHERE",
            "Fuse products and sums: anywhere, where the IR allows it, or nowhere",
            "fast",
            "on",
            "off");

    private static final String[] DENORMAL_MODES = {"ieee", "preserve-sign", "positive-zero", "dynamic"};

    /** Each has the name of the attribute that it gives to the functions that lack it. */
    private static final List<BackendFlag> DENORMALS = List.of(
            BackendFlag.of("denormal-fp-math", "MODE", "What becomes of denormals", DENORMAL_MODES),
            BackendFlag.of("denormal-fp-math-f32", "MODE", "The same for float alone", DENORMAL_MODES));

    private static final List<Map.Entry<BackendFlag, Integer>> FAST_MATH = List.of(
            Map.entry(BackendFlag.ofSwitch("enable-no-nans-fp-math", "Assume that no value is a NaN"), Flags.NNAN),
            Map.entry(BackendFlag.ofSwitch("enable-no-infs-fp-math", "Assume that no value is infinite"), Flags.NINF),
            Map.entry(BackendFlag.ofSwitch("enable-no-signed-zeros-fp-math", "Ignore the sign of zero"), Flags.NSZ),
            Map.entry(
                    BackendFlag.ofSwitch("enable-unsafe-fp-math", "Allow what changes rounding"),
                    Flags.REASSOC | Flags.ARCP | Flags.AFN | Flags.CONTRACT | Flags.NSZ));

    private static final BackendFlag FUNCTION_SECTIONS =
            BackendFlag.ofSwitch("function-sections", "Give each function a section of its own");
    private static final BackendFlag DATA_SECTIONS =
            BackendFlag.ofSwitch("data-sections", "Give each variable a section of its own");
    private static final BackendFlag TRAPS =
            BackendFlag.ofSwitch("trap-unreachable", "Trap where the IR says 'unreachable'");
    private static final BackendFlag DWARF_VERSION =
            BackendFlag.of("dwarf-version", "N", "Override the input's version of DWARF", "2", "3", "4", "5");

    /** The behaviour of a module flag that takes the greater value when modules are linked. */
    private static final int MAXIMUM = 7;

    private CommonFlags() {}

    public static List<BackendFlag> all() {
        List<BackendFlag> flags = new ArrayList<>(List.of(CONTRACTION));
        flags.addAll(DENORMALS);
        FAST_MATH.forEach(entry -> flags.add(entry.getKey()));
        flags.addAll(List.of(FUNCTION_SECTIONS, DATA_SECTIONS, TRAPS, DWARF_VERSION));
        return flags;
    }

    public static void apply(Request request, IrModule module) {
        if (request.flags().isEmpty()) {
            return;
        }
        module.definitions().forEach(function -> apply(request, function));
        if (request.has(DATA_SECTIONS)) {
            module.variables().forEach(CommonFlags::giveSection);
        }
        if (request.has(DWARF_VERSION)) {
            setDwarfVersion(
                    module, Integer.parseInt(request.values(DWARF_VERSION).getLast()));
        }
    }

    private static void apply(Request request, Function function) {
        for (BackendFlag flag : DENORMALS) {
            if (request.has(flag) && !function.attributes().has(flag.name())) {
                String mode = request.values(flag).getLast();
                function.addAttribute(Attribute.string(flag.name(), mode + "," + mode));
            }
        }
        if (request.has(FUNCTION_SECTIONS)
                && function.section().isEmpty()
                && !function.name().isEmpty()) {
            function.setSection(".text." + function.name());
        }
        String contraction =
                request.has(CONTRACTION) ? request.values(CONTRACTION).getLast() : "on";
        int allowed = contraction.equals("fast") ? Flags.CONTRACT : 0;
        for (Map.Entry<BackendFlag, Integer> entry : FAST_MATH) {
            allowed |= request.has(entry.getKey()) ? entry.getValue() : 0;
        }
        for (Instruction instruction : function.instructions()) {
            if (instruction.type().scalar().isFloat() || instruction.is(Opcode.FCMP)) {
                instruction.addFlags(allowed & TypeRules.allowedFlags(instruction.opcode()));
                if (contraction.equals("off")) {
                    forbidContraction(instruction);
                }
            }
        }
        for (Block block : request.has(TRAPS) ? function.blocks() : List.<Block>of()) {
            if (block.terminator().is(Opcode.UNREACHABLE)) {
                Builder.before(block.terminator()).intrinsic(Intrinsic.TRAP, Type.VOID);
            }
        }
    }

    private static void forbidContraction(Instruction instruction) {
        instruction.setFlags(instruction.flags() & ~Flags.CONTRACT);
        if (instruction.is(Intrinsic.FMULADD)) {
            Builder b = Builder.before(instruction);
            Value product = b.fmul(instruction.operand(0), instruction.operand(1));
            instruction.replaceWith(b.fadd(product, instruction.operand(2)));
        }
    }

    /** A variable without a defined value may lie on the chip, where there are no sections. */
    private static void giveSection(GlobalVariable variable) {
        boolean isOrdinary = variable.section().isEmpty()
                && !variable.name().isEmpty()
                && !variable.name().startsWith("llvm.");
        if (isOrdinary && variable.initializer() instanceof Constant value && !(value instanceof Undefined)) {
            variable.setSection(
                    (variable.isConstant() ? ".rodata." : value.isZero() ? ".bss." : ".data.") + variable.name());
        }
    }

    private static void setDwarfVersion(IrModule module, int version) {
        List<MetadataNode> flags = module.namedMetadata().computeIfAbsent("llvm.module.flags", _ -> new ArrayList<>());
        flags.removeIf(flag -> flag.operandCount() == 3 && flag.string(1).equals("Dwarf Version"));
        flags.add(MetadataNode.tuple(
                new Metadata.Wrapped(module.constants().i32(MAXIMUM)),
                new Metadata.Text("Dwarf Version"),
                new Metadata.Wrapped(module.constants().i32(version))));
    }
}
