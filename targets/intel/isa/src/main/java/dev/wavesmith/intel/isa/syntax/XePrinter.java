package dev.wavesmith.intel.isa.syntax;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeDependence;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeInstruction.Option;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints an instruction so that {@code iga64} assembles it to the same bytes. */
public final class XePrinter {
    /** The number of the exponent register that stands for none. */
    private static final int NO_EXPONENT = 8;

    private final XeInstruction instruction;
    private final StringBuilder out = new StringBuilder();

    private XePrinter(XeInstruction instruction) {
        this.instruction = instruction;
    }

    /** The label of a branch's target is {@code L} and its address. */
    public static String print(XeInstruction instruction, int address) {
        return print(instruction, "L" + (address + instruction.jump()), "L" + (address + instruction.target()));
    }

    public static String print(XeInstruction instruction, String jump, String target) {
        XePrinter printer = new XePrinter(instruction);
        printer.head();
        printer.operands(jump, target);
        printer.options();
        return printer.out.toString();
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private void head() {
        boolean noMask = instruction.has(Option.NO_MASK);
        if (instruction.isPredicated()) {
            out.append(noMask ? "(W&" : "(").append(instruction.has(Option.INVERTED) ? "~" : "");
            flag();
            boolean isEach = instruction.predication() == XeInstruction.Predication.EACH;
            out.append(isEach ? "" : "." + lower(instruction.predication())).append(") ");
        } else if (noMask) {
            out.append("(W) ");
        }
        out.append(lower(instruction.opcode()));
        if (instruction.function() != null) {
            out.append('.').append(lower(instruction.function()));
        } else if (instruction.opcode() == XeOpcode.BFN) {
            out.append(".0x").append(HexFormat.of().withUpperCase().toHexDigits((byte) instruction.truthTable()));
        } else if (instruction.product() != null) {
            out.append('.')
                    .append(XeInstruction.Product.DEPTH)
                    .append('x')
                    .append(instruction.product().rows());
        } else if (instruction.has(Option.BRANCH_CONTROL)) {
            out.append(".b");
        }
        XeOpcode.Form form = instruction.opcode().form();
        if (form != XeOpcode.Form.BARE && form != XeOpcode.Form.SYNC && instruction.opcode() != XeOpcode.JMPI) {
            out.append(" (")
                    .append(instruction.channels())
                    .append("|M")
                    .append(instruction.firstChannel())
                    .append(')');
        }
        if (instruction.condition() != ConditionModifier.NONE) {
            out.append(" (").append(lower(instruction.condition())).append(')');
            flag();
        }
    }

    private void flag() {
        out.append('f').append(instruction.flag() / 2).append('.').append(instruction.flag() % 2);
    }

    private void operands(String jump, String target) {
        switch (instruction.opcode().form()) {
            case BARE -> {}
            case SYNC -> sync(instruction.source(0));
            case JUMP, FORK, CALL -> branch(jump, target);
            case SEND -> send(requireNonNull(instruction.message()));
            case SYSTOLIC -> matrices(requireNonNull(instruction.product()));
            case BASIC, TERNARY -> {
                out.append(instruction.has(Option.SATURATE) ? " (sat)" : " ");
                operand(
                        instruction.destination(),
                        "<" + instruction.destination().rowStride() + ">");
                for (int index = 0; index < instruction.sourceCount(); index++) {
                    source(instruction.source(index), index);
                }
            }
        }
    }

    private void matrices(XeInstruction.Product product) {
        matrix(instruction.destination(), false, false);
        matrix(instruction.source(0), false, false);
        matrix(instruction.source(1), false, product.rightHasNibbles());
        matrix(instruction.source(2), true, product.leftHasNibbles());
    }

    private void matrix(XeOperand operand, boolean showsOffset, boolean hasNibbles) {
        out.append(' ');
        if (operand.file() != XeOperand.File.GENERAL) {
            register(operand);
        } else {
            out.append('r').append(operand.number());
            int element = hasNibbles
                    ? 2 * operand.offset()
                    : operand.offset() / operand.type().bytes();
            out.append(showsOffset || element != 0 ? "." + element : "");
        }
        out.append(':')
                .append(!hasNibbles ? lower(operand.type()) : operand.type().isSigned() ? "s4" : "u4");
    }

    private void sync(XeOperand source) {
        out.append(' ');
        if (!source.isImmediate()) {
            register(source);
        } else if (source.bits() == 0 || instruction.function() == Subfunction.BAR) {
            hex(source.bits());
        } else {
            out.append(BitSet.valueOf(new long[] {source.bits()}).stream()
                    .mapToObj(token -> "$" + token)
                    .collect(Collectors.joining(",", "(", ")")));
        }
    }

    private void branch(String jump, String target) {
        if (instruction.opcode().form() == XeOpcode.Form.CALL) {
            out.append(' ');
            register(instruction.destination());
        }
        out.append(' ');
        if (instruction.sourceCount() > 0) {
            register(instruction.source(0));
        } else {
            out.append(jump).append(instruction.opcode().form() == XeOpcode.Form.FORK ? " " + target : "");
        }
    }

    private void send(XeInstruction.Message message) {
        for (XeOperand operand : List.of(instruction.destination(), instruction.source(0), instruction.source(1))) {
            out.append(' ');
            if (operand.file() == XeOperand.File.GENERAL) {
                out.append('r').append(operand.number());
            } else {
                register(operand);
            }
        }
        out.append(':').append(message.dataRegisters()).append(' ');
        if (message.extended() != 0 || message.extendedRegister() < 0) {
            hex(Integer.toUnsignedLong(message.extended()));
        }
        if (message.extendedRegister() >= 0) {
            out.append(message.extended() != 0 ? ":a0." : "a0.").append(message.extendedRegister());
        }
        String descriptor = "0x" + HexFormat.of().withUpperCase().toHexDigits(message.descriptor());
        out.append(' ').append(message.isIndirect() ? "a0.0" : descriptor);
    }

    private void source(XeOperand source, int index) {
        out.append(' ');
        if (source.isImmediate()) {
            if (source.type().isSigned() && !source.type().isVector()) {
                out.append(source.bits());
            } else {
                hex(source.bits());
            }
            out.append(':').append(lower(source.type()));
            return;
        }
        if (source.negated()) {
            out.append(instruction.opcode().has(XeOpcode.Trait.LOGIC) ? '~' : '-');
        }
        out.append(source.absolute() ? "(abs)" : "");
        String rows = source.rowStride() == XeOperand.ADDRESS_PER_ROW ? "" : source.rowStride() + ";";
        if (instruction.opcode().form() == XeOpcode.Form.BASIC) {
            operand(source, "<" + rows + source.width() + "," + source.columnStride() + ">");
        } else {
            operand(
                    source,
                    "<" + (index == 2 ? Integer.toString(source.rowStride()) : rows + source.columnStride()) + ">");
        }
    }

    private void operand(XeOperand operand, String region) {
        if (instruction.isMacro() && operand.file() == XeOperand.File.GENERAL) {
            int exponent = operand.offset() / 2;
            out.append('r').append(operand.number()).append(exponent == NO_EXPONENT ? ".nomme" : ".mme" + exponent);
        } else {
            register(operand);
            out.append(region);
        }
        out.append(':').append(lower(operand.type()));
    }

    private void register(XeOperand operand) {
        int element = operand.offset() / operand.type().bytes();
        switch (operand.file()) {
            case INDIRECT ->
                out.append("r[a0.")
                        .append(operand.number())
                        .append(operand.offset() == 0 ? "]" : "," + operand.offset() + "]");
            case ARCHITECTURE -> {
                ArchitectureRegister register = requireNonNull(ArchitectureRegister.of(operand.number()));
                out.append(register.prefix());
                if (!operand.isNull() && register != ArchitectureRegister.INSTRUCTION_POINTER) {
                    out.append(operand.number() - register.number()).append('.').append(element);
                }
            }
            case VIRTUAL -> out.append('%').append(operand.number()).append('.').append(element);
            case GENERAL, IMMEDIATE ->
                out.append('r').append(operand.number()).append('.').append(element);
        }
    }

    private void hex(long value) {
        out.append("0x").append(Long.toHexString(value).toUpperCase(Locale.ROOT));
    }

    private void options() {
        StringJoiner options = new StringJoiner(",", " {", "}").setEmptyValue("");
        option(options, Option.ATOMIC, "Atomic");
        option(options, Option.BREAKPOINT, "Breakpoint");
        option(options, Option.COMPACTED, "Compacted");
        option(options, Option.END_OF_THREAD, "EOT");
        option(options, Option.BINDLESS_OFFSET, "ExBSO");
        XeDependence dependence = instruction.dependence();
        if (dependence.distance() != 0) {
            options.add(dependence.pipe().letter() + "@" + dependence.distance());
        }
        switch (dependence.use()) {
            case NONE -> {}
            case RESULT -> options.add("$" + dependence.token() + ".dst");
            case SOURCES -> options.add("$" + dependence.token() + ".src");
            case SET -> options.add("$" + dependence.token());
        }
        out.append(options);
    }

    private void option(StringJoiner options, Option option, String text) {
        if (instruction.has(option)) {
            options.add(text);
        }
    }
}
