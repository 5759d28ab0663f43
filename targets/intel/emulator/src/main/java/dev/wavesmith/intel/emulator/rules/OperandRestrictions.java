package dev.wavesmith.intel.emulator.rules;

import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The regions and types that an instruction may have. The hardware takes others too, and computes something else. The
 * rules are those of Intel's manuals, as Mesa's validator and Intel's compiler know them.
 */
final class OperandRestrictions {
    private static final int MOST_OPERAND_BYTES = 2 * XeGpu.REGISTER_BYTES;
    /** The only operations on 64-bit integers. */
    private static final Set<XeOpcode> ON_QUADWORDS =
            Set.of(XeOpcode.MOV, XeOpcode.ADD, XeOpcode.SHL, XeOpcode.SHR, XeOpcode.ASR, XeOpcode.ROL, XeOpcode.ROR);

    private static final Set<XeOpcode> ON_DOUBLES =
            Set.of(XeOpcode.MOV, XeOpcode.SEL, XeOpcode.CMP, XeOpcode.ADD, XeOpcode.MUL, XeOpcode.MAD, XeOpcode.MADM);

    private final XeInstruction instruction;
    private final XeOperand destination;
    private final int channels;
    /** The size of the type that the instruction computes in. */
    private final int executionBytes;

    private OperandRestrictions(XeInstruction instruction) {
        this.instruction = instruction;
        destination = instruction.destination();
        channels = instruction.channels();
        executionBytes = instruction.sources().stream()
                .mapToInt(source -> source.type().bytes())
                .reduce(Short.BYTES, Math::max);
    }

    static void check(XeInstruction instruction) {
        require(
                instruction.firstChannel() % instruction.channels() == 0,
                "the first channel must be a multiple of their number");
        if (instruction.message() instanceof XeInstruction.Message message) {
            checkMessage(instruction, message);
        } else if (instruction.product() instanceof XeInstruction.Product product) {
            checkProduct(instruction, product);
        } else if (instruction.opcode().isArithmetic() && !instruction.isMacro()) {
            new OperandRestrictions(instruction).checkArithmetic();
        }
    }

    /** The multiplier would not read its factor again, if the integer pipe's last instruction had that register. */
    static void checkSequence(@Nullable XeInstruction first, XeInstruction second) {
        if (first == null
                || first.sourceCount() < 2
                || (second.opcode() != XeOpcode.MUL && second.opcode() != XeOpcode.MACH)) {
            return;
        }
        XeOperand earlier = first.source(1);
        XeOperand later = second.source(1);
        boolean isInPlace = later.file() == XeOperand.File.GENERAL
                && !later.isScalar()
                && later.offset() == second.destination().offset();
        if (!isInPlace || earlier.file() != XeOperand.File.GENERAL || earlier.number() != later.number()) {
            return;
        }
        require(
                second.opcode() != XeOpcode.MUL || first.opcode() != XeOpcode.MUL || earlier.offset() == later.offset(),
                "two products in a row must not take the high and then the low words of one register");
        require(
                second.opcode() != XeOpcode.MACH
                        || first.opcode() == XeOpcode.MUL
                        || first.opcode().has(XeOpcode.Trait.ACCUMULATES),
                "only a product may have the factor of a mach just before it");
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new Fault(Fault.Kind.HAZARD, "illegal operands: " + rule);
        }
    }

    private static void checkMessage(XeInstruction send, XeInstruction.Message message) {
        if (message.isIndirect()) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of a descriptor in a register");
        }
        int first = send.source(0).number();
        int second = send.source(1).number();
        require(
                send.function() != Subfunction.UGM || (message.extended() >> 12 & 0xf) != 0xb,
                "the lowest four bits of an offset must not be 0xb");
        require(!send.source(0).isNull(), "a message starts in a general register");
        require(
                send.source(1).isNull()
                        || first + message.addressRegisters() <= second
                        || second + message.dataRegisters() <= first,
                "the two parts of a message must not overlap");
    }

    private static void checkProduct(XeInstruction dpas, XeInstruction.Product product) {
        XeOperand sum = dpas.destination();
        XeOperand right = dpas.source(1);
        XeOperand left = dpas.source(2);
        require(dpas.channels() == XeInstruction.Product.COLUMNS, "a product of matrices has 16 channels");
        require(
                sum.type().isFloat()
                        ? left.type() == right.type() && left.type().bytes() == Short.BYTES
                        : left.type().bytes() == 1 && right.type().bytes() == 1,
                "the factors are bytes, or floats of one format of 16 bits");
        require(
                sum.offset() == 0 && dpas.source(0).offset() == 0 && right.offset() == 0 && left.offset() == 0,
                "a matrix starts a register");
        for (int index = 1; index < dpas.sourceCount(); index++) {
            XeOperand factor = dpas.source(index);
            require(
                    sum.file() == XeOperand.File.GENERAL && factor.file() == XeOperand.File.GENERAL,
                    "a matrix lies in general registers");
            require(
                    sum.address() + product.bytes(0, sum.type()) <= factor.address()
                            || factor.address() + product.bytes(index + 1, factor.type()) <= sum.address(),
                    "a product must not overlap its factors");
        }
    }

    private void checkArithmetic() {
        checkDestination();
        checkType(destination.type());
        for (int index = 0; index < instruction.sourceCount(); index++) {
            XeOperand source = instruction.source(index);
            checkType(source.type());
            checkConversion(source.type());
            require(!source.isNull() || destination.isNull(), "a source must not be null");
            require(index == 0 || source.type().bytes() > 1, "only the first source may be of bytes");
            require(
                    index == 0
                            || source.file() != XeOperand.File.ARCHITECTURE
                            || source.is(ArchitectureRegister.ACCUMULATOR),
                    "only the first source may be an architecture register");
            if (!source.isImmediate() && source.file() != XeOperand.File.INDIRECT) {
                checkRegion(source);
                checkAlignment(source);
            }
            require(
                    source.rowStride() != XeOperand.ADDRESS_PER_ROW
                            || (!source.type().isFloat() && source.type().bytes() < Long.BYTES),
                    "only integers of up to 32 bits may have an address for each channel");
        }
        checkOperation();
    }

    private void checkType(DataType type) {
        boolean isQuadword = type == DataType.Q || type == DataType.UQ;
        require(
                !isQuadword || ON_QUADWORDS.contains(instruction.opcode()),
                "there is no such operation on 64-bit integers");
        require(
                type != DataType.DF || ON_DOUBLES.contains(instruction.opcode()),
                "there is no such operation on doubles");
    }

    private void checkConversion(DataType from) {
        DataType to = destination.type();
        boolean isTooFar = Math.max(from.bytes(), to.bytes()) == Long.BYTES
                && (Math.min(from.bytes(), to.bytes()) == 1 || from == DataType.HF || to == DataType.HF);
        require(!isTooFar, "nothing converts between 64 bits and bytes or halves");
        boolean converts = instruction.opcode() == XeOpcode.MOV || instruction.opcode() == XeOpcode.CMP;
        require(converts || from.isFloat() == to.isFloat(), "only a move converts between integers and floats");
        if (channels > 1 && from.isFloat() != to.isFloat() && (from == DataType.HF || to == DataType.HF)) {
            require(
                    instruction.opcode() == XeOpcode.CMP
                            || (destinationPitch() == Integer.BYTES && destination.offset() % Integer.BYTES == 0),
                    "a conversion between halves and integers writes dwords");
        }
    }

    private int destinationPitch() {
        return destination.rowStride() * destination.type().bytes();
    }

    private void checkDestination() {
        require(destination.rowStride() > 0, "a destination's stride must not be 0");
        if (destination.file() != XeOperand.File.GENERAL) {
            return;
        }
        require(
                destination.offset() + destination.extent(channels) <= MOST_OPERAND_BYTES,
                "a destination spans at most two registers");
        XeOperand first = instruction.source(0);
        boolean copiesBytes =
                instruction.opcode() == XeOpcode.MOV && destination.type().bytes() == 1;
        boolean packsHalves =
                destination.type().isFloat() && destination.type().bytes() == Short.BYTES && first.type() == DataType.F;
        if (channels > 1 && executionBytes > destination.type().bytes() && !copiesBytes && !packsHalves) {
            require(
                    destinationPitch() == executionBytes,
                    "a narrow destination keeps the spacing of the widest source");
            require(
                    destination.offset() % executionBytes <= (destination.type().bytes() == 1 ? 1 : 0),
                    "a narrow destination is aligned as the widest source is");
        }
    }

    private void checkRegion(XeOperand source) {
        require(
                source.offset() + source.extent(channels) <= MOST_OPERAND_BYTES,
                "a source spans at most two registers");
        require(source.width() <= channels, "a row is no wider than the instruction");
        if (instruction.opcode().form() == XeOpcode.Form.BASIC) {
            require(source.width() > 1 || source.columnStride() == 0, "a row of one element has no stride");
            require(channels > 1 || source.rowStride() == 0, "one channel takes a scalar region");
        }
        for (int first = 0; first < channels; first += source.width()) {
            int start = source.offset() + source.distance(first);
            int last = source.offset() + source.distance(first + source.width() - 1);
            require(
                    start / XeGpu.REGISTER_BYTES == last / XeGpu.REGISTER_BYTES,
                    "a row must not cross into the next register");
        }
    }

    /** Only the integer pipe can move an element to another place in the register, and only up to 32 bits. */
    private void checkAlignment(XeOperand source) {
        boolean isRestricted = destination.type().isFloat()
                || destination.type().bytes() == Long.BYTES
                || executionBytes == Long.BYTES;
        if (!isRestricted) {
            return;
        }
        require(
                source.file() == XeOperand.File.GENERAL || source.is(ArchitectureRegister.ACCUMULATOR),
                "floats and 64-bit operands come from general registers");
        boolean mixesHalves = source.type() != destination.type()
                && source.type().isFloat()
                && destination.type().isFloat()
                && source.type().bytes() + destination.type().bytes() == Short.BYTES + Integer.BYTES;
        if (channels > 1 && !source.isScalar() && !destination.isNull() && !mixesHalves) {
            require(
                    source.distance(1) == destinationPitch()
                            && source.distance(channels - 1) == destination.distance(channels - 1)
                            && source.offset() == destination.offset(),
                    "with floats or 64 bits, a channel's source lies where its destination does");
        }
    }

    private void checkOperation() {
        XeOperand last = instruction.source(instruction.sourceCount() - 1);
        if (instruction.sourceCount() == 3
                && channels > 1
                && !last.isScalar()
                && last.file() == XeOperand.File.GENERAL
                && !destination.isNull()) {
            require(
                    last.distance(1) == destinationPitch() && last.offset() == destination.offset(),
                    "a third source lies where its destination does");
        }
        boolean hasCondition = instruction.condition() != ConditionModifier.NONE;
        switch (instruction.opcode()) {
            case MUL, MAD -> {
                if (!last.type().isFloat()) {
                    require(last.type().bytes() <= Short.BYTES, "the multiplier's second factor has 16 bits");
                    boolean mixesWidths = executionBytes == Integer.BYTES && instruction.opcode() == XeOpcode.MUL;
                    require(
                            !mixesWidths || (!last.hasModifier() && !hasCondition),
                            "a product of mixed widths has no modifier");
                }
            }
            case CMP -> require(hasCondition, "a comparison needs a condition");
            case SEL ->
                require(hasCondition != instruction.isPredicated(), "a selection has a predicate or a condition");
            case MATH -> {
                require(
                        last.type() == destination.type() && last.type().isFloat(),
                        "the math unit takes one type of float");
                require(
                        last.type() != DataType.HF || channels == 1 || !last.isScalar(),
                        "the math unit spreads no half");
            }

            default -> {}
        }
    }
}
