package dev.wavesmith.run.check;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.memory.FirstTouchStorage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Fills the buffers of a launch that is made up, with numbers of the type that the kernel takes them for. */
final class Contents {
    static final int SMALL = 8;

    /** A buffer's type shows within a few instructions of its first load, or not at all. */
    private static final int MOST_STEPS = 256;

    /** One in so many elements is a planted constant, or a special value. */
    private static final int RARITY = 4;

    private static final double[] SPECIAL = {
        0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN, 1, -1
    };

    private Contents() {}

    static double number(Recipe.Data data, SplittableRandom random) {
        return switch (data) {
            case UNIT, COUNTS -> random.nextDouble(0x1p-6, 1);
            case SIGNED -> random.nextDouble(-2, 2);
            case EXTREME ->
                random.nextInt(4 * RARITY) == 0
                        ? SPECIAL[random.nextInt(SPECIAL.length)]
                        : Math.scalb(random.nextDouble(-1, 1), random.nextInt(-40, 40) >> random.nextInt(4));
        };
    }

    static FirstTouchStorage filled(Type element, Recipe recipe, long seed) {
        int bits = element.isFloat() || element.isInteger()
                ? Math.clamp(Integer.highestOneBit(element.bits()), Byte.SIZE, Long.SIZE)
                : Long.SIZE;
        return new FirstTouchStorage(index -> {
            SplittableRandom random = new SplittableRandom(seed + (bits == Long.SIZE ? index >> 1 : index));
            long word = 0;
            for (int shift = 0; shift < Integer.SIZE; shift += bits) {
                word |= (element(element, recipe, random) & -1L >>> -bits) << shift;
            }
            return (int) (bits == Long.SIZE && (index & 1) != 0 ? word >>> Integer.SIZE : word);
        });
    }

    private static long element(Type type, Recipe recipe, SplittableRandom random) {
        if (!recipe.planted().isEmpty() && random.nextInt(RARITY) == 0) {
            Constant constant =
                    recipe.planted().get(random.nextInt(recipe.planted().size()));
            if (constant instanceof ConstantFloat real
                    && real.type().bits() <= Double.SIZE
                    && type instanceof FloatType format) {
                return format.encode(real.value() * random.nextInt(1, 4) / 2);
            } else if (constant instanceof ConstantInt integer) {
                return integer.signedValue() + random.nextInt(-1, 2);
            }
        }
        if (type instanceof FloatType format && recipe.data() != Recipe.Data.COUNTS) {
            return format.encode(number(recipe.data(), random));
        }
        if (recipe.data() == Recipe.Data.UNIT || (type.bits() < Integer.SIZE && recipe.data() != Recipe.Data.COUNTS)) {
            return random.nextLong();
        }
        return random.nextInt(recipe.data() == Recipe.Data.EXTREME ? -SMALL : 0, SMALL);
    }

    /**
     * The scalar type that a kernel takes what a pointer leads to for. Loads often move plain words, so their results are
     * followed until something computes with them. Words that are only passed on, as through LDS, are taken for the
     * factors of the kernel's matrix products.
     */
    static Type elementType(LocalValue pointer) {
        Type loaded = null;
        Set<LocalValue> seen = new HashSet<>();
        Deque<LocalValue> pending = new ArrayDeque<>(List.of(pointer));
        while (!pending.isEmpty() && seen.size() < MOST_STEPS) {
            LocalValue value = pending.remove();
            Type scalar = value.type().scalar();
            if (scalar.isFloat() && scalar.bits() <= Double.SIZE) {
                return scalar;
            }
            loaded = loaded == null && scalar.isInteger() ? scalar : loaded;
            for (Instruction user : value.users()) {
                if (user.opcode().isMemoryAccess()
                        && user.isAtomic()
                        && user.accessType().isInteger()) {
                    return user.accessType();
                } else if (scalar.isInteger() && computes(user)) {
                    return scalar;
                }
                carriers(user, value).stream().filter(seen::add).forEach(pending::add);
            }
        }
        return loaded == null ? Type.FLOAT : factorType(pointer.function(), loaded);
    }

    private static boolean computes(Instruction user) {
        return user.opcode().isIntegerBinary()
                || user.is(Opcode.ICMP)
                || user.is(Opcode.GETELEMENTPTR)
                || user.is(Opcode.SWITCH)
                || user.is(Opcode.SEXT)
                || user.is(Opcode.ZEXT)
                || user.is(Opcode.SITOFP)
                || user.is(Opcode.UITOFP);
    }

    /** What holds a value, or what it points to, after one of its users. */
    private static List<? extends LocalValue> carriers(Instruction user, LocalValue value) {
        if (user.calledFunction() instanceof Function callee
                && !callee.isDeclaration()
                && callee.functionType() == user.functionType()) {
            return callee.arguments().stream()
                    .filter(formal -> user.operand(formal.index()) == value)
                    .toList();
        }
        boolean losesIt = user.type().isVoid() || user.is(Opcode.PTRTOINT) || user.is(Opcode.ICMP) || isProduct(user);
        return losesIt ? List.of() : List.of(user);
    }

    private static boolean isProduct(Instruction call) {
        return call.is(Intrinsic.AMDGCN_MFMA) || call.is(Intrinsic.AMDGCN_WMMA);
    }

    private static Type factorType(Function kernel, Type otherwise) {
        for (Instruction call : kernel.instructions(Opcode.CALL)) {
            if (isProduct(call)) {
                Type factor = call.operand(0).type().scalar();
                return factor.isFloat() ? factor : call.callee().name().contains("bf16") ? Type.BFLOAT : Type.I8;
            }
        }
        return otherwise;
    }
}
