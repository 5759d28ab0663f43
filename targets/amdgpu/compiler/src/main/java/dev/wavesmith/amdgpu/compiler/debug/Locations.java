package dev.wavesmith.amdgpu.compiler.debug;

import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_and;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_bit_piece;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_bregx;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_consts;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_constu;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_deref;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_deref_size;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_div;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_or;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_piece;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_plus_uconst;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_regx;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_shl;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_shr;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_shra;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_stack_value;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_swap;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_xderef;
import static dev.wavesmith.binary.dwarf.Dwarf.DW_OP_xderef_size;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.compiler.mir.ValueOrigins;
import dev.wavesmith.amdgpu.compiler.mir.ValueOrigins.Part;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spells out where a variable is at the present point, as a DWARF expression.
 *
 * <p>A VGPR stands for the dword of the lane in focus. As in LLVM's output, an address that is followed by {@code
 * DW_OP_constu SPACE, DW_OP_swap, DW_OP_xderef} at the end of a location is one in that address space.
 */
final class Locations {
    // AMDGPU's DWARF register numbers.
    private static final int FIRST_LOW_SGPR = 32;
    private static final int LOW_SGPRS = 64;
    private static final int FIRST_HIGH_SGPR = 1088;
    private static final int FIRST_WAVE32_VGPR = 1536;
    private static final int FIRST_WAVE64_VGPR = 2560;

    private static final byte[] UNKNOWN = {};

    private final MachineFunction function;
    private final VariableBindings bindings;
    private final RegisterContents contents;
    private @Nullable Variable asker;
    private ByteWriter out = new ByteWriter();
    /** How many of the variable's bits the pieces so far describe. */
    private long described;

    Locations(MachineFunction function, VariableBindings bindings, RegisterContents contents) {
        this.function = function;
        this.bindings = bindings;
        this.contents = contents;
    }

    /** Empty if no part of the variable is anywhere. */
    byte[] of(Variable variable) {
        asker = variable;
        out = new ByteWriter();
        described = 0;
        for (VariableBindings.Fragment fragment : variable.fragments) {
            VariableBindings.Binding binding = bindings.of(fragment);
            if (binding != null && binding.expression().isSupported() && fragment.offset >= described) {
                describe(fragment, binding, variable.bits);
            }
        }
        return out.size() == 0 ? UNKNOWN : out.toByteArray();
    }

    private void describe(VariableBindings.Fragment fragment, VariableBindings.Binding binding, long variableBits) {
        Expression expression = binding.expression();
        long bits = fragment.bits == 0 ? variableBits : fragment.bits;
        if (binding.values().isEmpty()) {
            return;
        }
        if (expression.isPlain() && !binding.isAddress()) {
            describeDwords(binding.values().getFirst(), fragment, bits);
        } else if (binding.values().stream().allMatch(this::canPush)) {
            skipTo(fragment.offset);
            compute(binding);
            endPiece(fragment.bits);
        }
    }

    /** A value that takes several dwords is in as many pieces, and any of them may be missing. */
    private void describeDwords(Value value, VariableBindings.Fragment fragment, long bits) {
        List<@Nullable Part> parts = partsOf(value);
        long known = bits == 0 ? (long) parts.size() * Integer.SIZE : bits;
        for (int dword = 0; dword < parts.size() && (long) dword * Integer.SIZE < known; dword++) {
            Part part = parts.get(dword);
            if (part != null && isAvailable(part)) {
                skipTo(fragment.offset + (long) dword * Integer.SIZE);
                locate(part);
                boolean isWhole = fragment.bits == 0 && known <= Integer.SIZE;
                endPiece(isWhole ? 0 : Math.min(known - (long) dword * Integer.SIZE, Integer.SIZE));
            }
        }
    }

    /** A boolean is a bit in a lane mask, which no expression can pick out, unless it is a constant. */
    private List<@Nullable Part> partsOf(Value value) {
        List<@Nullable Part> parts = function.valueOrigins().parts(value);
        if (!value.type().equals(Type.I1) || parts.isEmpty()) {
            return parts;
        }
        return parts.getFirst() instanceof ValueOrigins.Known known
                ? List.of(new ValueOrigins.Known(known.bits() & 1))
                : List.of();
    }

    private int placeOf(ValueOrigins.Named named) {
        return contents.placeOf(named.name(), Objects.requireNonNull(asker));
    }

    private boolean isAvailable(@Nullable Part part) {
        return part instanceof ValueOrigins.Named named ? placeOf(named) != RegisterContents.NOWHERE : part != null;
    }

    private boolean canPush(Value value) {
        List<@Nullable Part> parts = partsOf(value);
        return !parts.isEmpty() && parts.size() <= 2 && isAvailable(parts.getFirst()) && isAvailable(parts.getLast());
    }

    private void skipTo(long offset) {
        if (offset > described) {
            endPiece(offset - described);
        }
    }

    /** With 0, the location is that of the whole variable, and no piece may follow. */
    private void endPiece(long bits) {
        described = bits == 0 ? Long.MAX_VALUE : described + bits;
        if (bits % Byte.SIZE != 0) {
            operation(DW_OP_bit_piece, bits);
            out.uleb128(0);
        } else if (bits != 0) {
            operation(DW_OP_piece, bits / Byte.SIZE);
        }
    }

    private void locate(Part part) {
        int place = part instanceof ValueOrigins.Named named ? placeOf(named) : RegisterContents.NOWHERE;
        if (place == RegisterContents.NOWHERE) {
            push(part);
            out.u8(DW_OP_stack_value);
        } else if (place < Units.FIRST_VIRTUAL) {
            operation(DW_OP_regx, registerNumber(place));
        } else {
            pushFrameAddress(contents.slotOffset(place));
            inAddressSpace(out, AmdgpuSpace.PRIVATE);
        }
    }

    private void compute(VariableBindings.Binding binding) {
        Expression expression = binding.expression();
        List<Expression.Step> steps = expression.steps();
        boolean isAddress = binding.isAddress() || !expression.isValue();
        boolean endsInRead =
                !binding.isAddress() && isAddress && steps.getLast().code() == DW_OP_deref;
        boolean isSigned = steps.stream().anyMatch(step -> step.code() == DW_OP_shra || step.code() == DW_OP_div);
        Type first = binding.values().getFirst().type();
        int space = first.isPointer() ? first.addressSpace() : expression.addressSpace();
        for (Expression.Step step : steps.subList(0, steps.size() - (endsInRead ? 1 : 0))) {
            if (step.code() == Expression.ARGUMENT) {
                pushValue(
                        binding.values()
                                .get(Math.clamp(
                                        step.operand(), 0, binding.values().size() - 1)),
                        isSigned);
            } else {
                perform(step, space);
            }
        }
        if (isAddress) {
            inAddressSpace(out, space);
        } else {
            out.u8(DW_OP_stack_value);
        }
    }

    private void perform(Expression.Step step, int space) {
        switch (step.code()) {
            case Expression.ZERO_EXTEND, Expression.SIGN_EXTEND ->
                extend(step.operand(), step.code() == Expression.SIGN_EXTEND);
            case DW_OP_constu, DW_OP_plus_uconst -> operation(step.code(), step.operand());
            case DW_OP_consts -> {
                out.u8(DW_OP_consts);
                out.sleb128(step.operand());
            }
            case DW_OP_deref -> read(space, Long.BYTES);
            case DW_OP_deref_size -> read(space, (int) step.operand());
            default -> out.u8(step.code());
        }
    }

    /** Pushes one or two dwords as a 64-bit number. */
    private void pushValue(Value value, boolean isSigned) {
        List<@Nullable Part> parts = partsOf(value);
        push(parts.getFirst());
        if (parts.size() == 2) {
            push(parts.getLast());
            operation(DW_OP_constu, Integer.SIZE);
            out.u8(DW_OP_shl);
            out.u8(DW_OP_or);
        } else if (value.type().isInteger() && (isSigned || value.type().bits() < Integer.SIZE)) {
            extend(value.type().bits(), isSigned);
        }
    }

    private void push(@Nullable Part part) {
        if (part instanceof ValueOrigins.Known known) {
            operation(DW_OP_constu, Integer.toUnsignedLong(known.bits()));
        } else if (part instanceof ValueOrigins.InFrame object) {
            pushFrameAddress(object.offset());
        } else if (part instanceof ValueOrigins.Named named) {
            int place = placeOf(named);
            if (place < Units.FIRST_VIRTUAL) {
                pushRegister(place);
            } else {
                pushFrameAddress(contents.slotOffset(place));
                read(AmdgpuSpace.PRIVATE, Integer.BYTES);
            }
        }
    }

    private void pushRegister(int unit) {
        operation(DW_OP_bregx, registerNumber(unit));
        out.sleb128(0);
    }

    private void pushFrameAddress(long offset) {
        Registers base = Convention.frameBase(function);
        if (base == null) {
            operation(DW_OP_constu, offset);
            return;
        }
        pushRegister(base.unit());
        operation(DW_OP_constu, Integer.numberOfTrailingZeros(Convention.stackScale(function.target())));
        out.u8(DW_OP_shr);
        operation(DW_OP_plus_uconst, offset);
    }

    private void read(int space, int bytes) {
        operation(DW_OP_constu, space);
        out.u8(DW_OP_swap);
        out.u8(DW_OP_xderef_size);
        out.u8(bytes);
    }

    /** Ends an address. Flat, global and constant addresses are all in DWARF's default address space. */
    static void inAddressSpace(ByteWriter expression, int space) {
        if (space != AmdgpuSpace.FLAT && space != AmdgpuSpace.GLOBAL && space != AmdgpuSpace.CONSTANT) {
            expression.u8(DW_OP_constu);
            expression.uleb128(space);
            expression.u8(DW_OP_swap);
            expression.u8(DW_OP_xderef);
        }
    }

    private void extend(long bits, boolean isSigned) {
        if (bits < Long.SIZE && isSigned) {
            operation(DW_OP_constu, Long.SIZE - bits);
            out.u8(DW_OP_shl);
            operation(DW_OP_constu, Long.SIZE - bits);
            out.u8(DW_OP_shra);
        } else if (bits < Long.SIZE) {
            operation(DW_OP_constu, (1L << bits) - 1);
            out.u8(DW_OP_and);
        }
    }

    private void operation(int code, long operand) {
        out.u8(code);
        out.uleb128(operand);
    }

    private int registerNumber(int unit) {
        if (unit >= Units.FIRST_VGPR) {
            return (function.target().isWave32() ? FIRST_WAVE32_VGPR : FIRST_WAVE64_VGPR) + unit - Units.FIRST_VGPR;
        }
        return unit < LOW_SGPRS ? FIRST_LOW_SGPR + unit : FIRST_HIGH_SGPR + unit - LOW_SGPRS;
    }
}
