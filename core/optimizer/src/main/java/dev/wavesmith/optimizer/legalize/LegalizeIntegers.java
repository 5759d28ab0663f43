package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds integers of illegal widths in legal ones: up to 32 bits in an {@code i32}, up to 64 in an {@code i64}, and more
 * in several {@code i32}. The bits beyond the width are unspecified until an operation needs them. Floats and pointers
 * that the target can only move about are held the same way.
 *
 * <p>Expects scalars. Division and conversion to or from floats of more than 64 bits must have been expanded. An
 * illegal value remains only next to a load, store or call, and in the casts that lead to and from it.
 */
public final class LegalizeIntegers implements FunctionPass {
    private final java.util.function.Predicate<Type> illegal;

    /** @param illegal holds for scalar types alone, and never for {@code i1}, {@code i32} or {@code i64} */
    public LegalizeIntegers(java.util.function.Predicate<Type> illegal) {
        this.illegal = illegal;
    }

    @Override
    public void run(Function function) {
        new Integers(function).run();
    }

    private final class Integers extends Splitting {
        Integers(Function function) {
            super(function, illegal);
        }

        private int bits(Type type) {
            return (int) b.dataLayout().bits(type);
        }

        private static Type holder(int bits) {
            return bits > Words.BITS && bits <= Long.SIZE ? Type.I64 : Type.I32;
        }

        @Override
        List<Type> phiTypes(Type type) {
            int bits = bits(type);
            return Collections.nCopies(bits <= Long.SIZE ? 1 : Words.count(bits), holder(bits));
        }

        @Override
        Value[] takeApart(Value value) {
            Value integer = Scalars.toInteger(b, value);
            int bits = integer.type().bits();
            if (value instanceof Undefined) {
                return phiTypes(value.type()).stream().map(b::undef).toArray(Value[]::new);
            }
            if (bits <= Long.SIZE) {
                return new Value[] {Scalars.resize(b, integer, holder(bits))};
            }
            if (!(integer instanceof ConstantInt constant)) {
                return Words.split(b, integer);
            }
            Value[] words = new Value[Words.count(bits)];
            Arrays.setAll(
                    words,
                    i -> b.i32(constant.unsignedBigValue()
                            .shiftRight(i * Words.BITS)
                            .intValue()));
            return words;
        }

        @Override
        Value putTogether(Value[] parts, Type type) {
            return parts.length > 1
                    ? Words.assemble(b, parts, type)
                    : Scalars.fromInteger(b, Scalars.resize(b, parts[0], Scalars.integerLike(b, type)), type);
        }

        @Override
        boolean rewrite(Instruction instruction) {
            Value[] parts = switch (instruction.opcode()) {
                case ADD, SUB, MUL, AND, OR, XOR, SELECT, FREEZE -> lowBitsOnly(instruction);
                case UDIV, UREM, SDIV, SREM -> divide(instruction);
                case SHL, LSHR, ASHR -> shift(instruction);
                case ICMP -> new Value[] {compare(instruction)};
                case TRUNC -> resize(any(instruction.operand(0)), bits(instruction.type()), false);
                case ZEXT, SEXT -> extend(instruction);
                case BITCAST, PTRTOINT, INTTOPTR -> reinterpret(instruction);
                case FPTOSI, FPTOUI -> fromFloat(instruction);
                case SITOFP, UITOFP -> widenOperand(instruction, 0, instruction.is(Opcode.SITOFP));
                case ALLOCA -> widenOperand(instruction, 0, false);
                case GETELEMENTPTR -> widenIndices(instruction);
                case SWITCH -> widenSwitch(instruction);
                default -> null;
            };
            if (parts == null) {
                return false;
            }
            if (isIllegal(instruction.type())) {
                define(instruction, parts);
            } else if (instruction.type().isVector()) {
                instruction.replaceWith(Words.assemble(b, words(parts), instruction.type()));
            } else {
                instruction.replaceWith(putTogether(parts, instruction.type()));
            }
            return true;
        }

        /** The parts of any scalar, with unspecified bits beyond its width. */
        private Value[] any(Value value) {
            return isIllegal(value.type()) ? parts(value) : takeApart(value);
        }

        /** The parts of any scalar, with its zero or sign extension beyond its width. */
        private Value[] extended(Value value, boolean signed) {
            Value[] parts = any(value).clone();
            int last = parts.length - 1;
            int bits = bits(value.type()) - last * Words.BITS;
            parts[last] = signed
                    ? Scalars.signExtendFrom(b, parts[last], bits)
                    : Scalars.zeroExtendFrom(b, parts[last], bits);
            return parts;
        }

        private Value[] words(Value[] parts) {
            return parts[0].type() == Type.I64 ? new Value[] {Words.low(b, parts[0]), Words.high(b, parts[0])} : parts;
        }

        /** Truncates or extends parts to those of another width. */
        private Value[] resize(Value[] parts, int bits, boolean signed) {
            if (parts.length == 1 && bits <= Long.SIZE) {
                Type type = holder(bits);
                return new Value[] {signed ? b.sextOrTrunc(parts[0], type) : Scalars.resize(b, parts[0], type)};
            }
            Value[] source = words(parts);
            Value[] words = Arrays.copyOf(source, Words.count(bits));
            if (words.length > source.length) {
                Value fill = signed ? Scalars.ashr(b, source[source.length - 1], Words.BITS - 1) : b.i32(0);
                Arrays.fill(words, source.length, words.length, fill);
            }
            return words.length == 2 ? new Value[] {Words.join(b, words[0], words[1])} : words;
        }

        /** An operation whose low bits depend on the low bits of its operands alone. */
        private Value[] lowBitsOnly(Instruction instruction) {
            boolean selects = instruction.is(Opcode.SELECT);
            Value[] left = parts(instruction.operand(selects ? 1 : 0));
            Value[] right = parts(instruction.operand(instruction.operandCount() - 1));
            Opcode opcode = instruction.opcode();
            if (left.length > 1 && (opcode == Opcode.ADD || opcode == Opcode.SUB)) {
                return WideArithmetic.addOrSubtract(b, opcode, left, right);
            }
            if (left.length > 1 && opcode == Opcode.MUL) {
                return WideArithmetic.multiply(b, left, right);
            }
            Value[] result = new Value[left.length];
            for (int i = result.length - 1; i >= 0; i--) {
                result[i] = switch (opcode) {
                    case SELECT -> b.select(instruction.operand(0), left[i], right[i]);
                    case FREEZE -> b.freeze(left[i]);
                    case OR -> Scalars.or(b, left[i], right[i]);
                    default -> b.binary(opcode, left[i], right[i]);
                };
            }
            return result;
        }

        private Value @Nullable [] divide(Instruction division) {
            if (bits(division.type()) > Long.SIZE) {
                return null;
            }
            boolean signed = division.is(Opcode.SDIV) || division.is(Opcode.SREM);
            Value dividend = extended(division.operand(0), signed)[0];
            Value divisor = extended(division.operand(1), signed)[0];
            return new Value[] {b.binary(division.opcode(), dividend, divisor)};
        }

        private Value[] shift(Instruction shift) {
            Value source = shift.operand(0);
            Value[] value = shift.is(Opcode.SHL) ? parts(source) : extended(source, shift.is(Opcode.ASHR));
            if (value.length > 1) {
                return WideArithmetic.shift(b, shift.opcode(), value, parts(shift.operand(1))[0]);
            }
            return new Value[] {b.binary(shift.opcode(), value[0], extended(shift.operand(1), false)[0])};
        }

        private Value compare(Instruction compare) {
            Predicate predicate = compare.predicate();
            Value[] left = extended(compare.operand(0), predicate.isSigned());
            Value[] right = extended(compare.operand(1), predicate.isSigned());
            return left.length == 1
                    ? b.icmp(predicate, left[0], right[0])
                    : WideArithmetic.compare(b, predicate, left, right);
        }

        private Value @Nullable [] extend(Instruction cast) {
            Value source = cast.operand(0);
            if (source instanceof LocalValue && !isRewritten(source) && cast.type() == Type.I32) {
                return null;
            }
            boolean signed = cast.is(Opcode.SEXT);
            return resize(extended(source, signed), bits(cast.type()), signed);
        }

        private Value @Nullable [] reinterpret(Instruction cast) {
            Value source = cast.operand(0);
            int bits = bits(cast.type());
            if (source.type().isVector()) {
                Value[] words = Words.split(b, source);
                return words.length == 2 ? new Value[] {Words.join(b, words[0], words[1])} : words;
            }
            if (!isIllegal(cast.type()) && !cast.type().isVector() && !isRewritten(source) && bits <= Long.SIZE) {
                return null;
            }
            return resize(bits > bits(source.type()) ? extended(source, false) : any(source), bits, false);
        }

        private Value @Nullable [] fromFloat(Instruction cast) {
            int bits = cast.type().bits();
            return isIllegal(cast.type()) && bits <= Long.SIZE
                    ? new Value[] {b.cast(cast.opcode(), whole(cast.operand(0)), holder(bits))}
                    : null;
        }

        // These change an instruction that stays, and so give no parts.

        private Value @Nullable [] widenOperand(Instruction instruction, int index, boolean signed) {
            Value operand = instruction.operand(index);
            boolean needsAllBits = instruction.opcode().isCast();
            if (isIllegal(operand.type()) && !(needsAllBits && bits(operand.type()) > Long.SIZE)) {
                int bits = Math.min(bits(operand.type()), Long.SIZE);
                instruction.setOperand(index, resize(extended(operand, signed), bits, signed)[0]);
            }
            return null;
        }

        private Value @Nullable [] widenIndices(Instruction address) {
            for (int i = 1; i < address.operandCount(); i++) {
                widenOperand(address, i, true);
            }
            return null;
        }

        private Value @Nullable [] widenSwitch(Instruction branch) {
            if (bits(branch.operand(0).type()) <= Long.SIZE) {
                for (int i = 0; i < branch.operandCount(); i++) {
                    widenOperand(branch, i, false);
                }
            }
            return null;
        }
    }
}
