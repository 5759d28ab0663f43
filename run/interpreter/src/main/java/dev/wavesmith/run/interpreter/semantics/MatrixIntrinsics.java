package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.MatrixLayout;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import dev.wavesmith.run.interpreter.machine.WorkItem;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The dense matrix products, {@code mfma} and {@code wmma}. Each sum is computed in double precision and rounded once, as
 * on the emulator. A term that is undefined, or that an inactive lane holds, makes its sum undefined.
 */
final class MatrixIntrinsics {
    private static final Pattern NAME = Pattern.compile(
            "llvm\\.amdgcn\\.(mfma|wmma)\\.(\\w+)\\.(\\d+)x\\d+x(\\d+)\\.?(b?f16|f32|f64|i8|iu8|iu4)(\\..*)?");

    /** How elements are stored. */
    private enum Element {
        F64(64),
        F32(32),
        I32(32),
        F16(16),
        BF16(16),
        I8(8),
        IU8(8),
        IU4(4);

        final int bits;

        Element(int bits) {
            this.bits = bits;
        }

        double decode(long raw, boolean isSigned) {
            return switch (this) {
                case F64, F32, F16, BF16 -> format().decode(raw);
                case I32, I8, IU8, IU4 -> (double) (isSigned ? raw << -bits >> -bits : raw);
            };
        }

        FloatType format() {
            return (FloatType)
                    (this == F64 ? Type.DOUBLE : this == F32 ? Type.FLOAT : this == F16 ? Type.HALF : Type.BFLOAT);
        }
    }

    /** The elements of one operand in every lane. */
    private record Spread(double[][] values, boolean[][] isDefined) {}

    private final Instruction call;
    private final Element factor;
    private final Element sum;
    private final MatrixLayout layout;

    /** Where the operands are: the integer products of WMMA have a flag for the sign before each factor. */
    private final int left;

    private final int right;

    /** On gfx11 a 16-bit sum takes the half of a register that an operand chooses. */
    private final int sumStride;

    private MatrixIntrinsics(Instruction call, Matcher name, int waveSize) {
        this.call = call;
        sum = Element.valueOf(name.group(2).toUpperCase(Locale.ROOT));
        factor = Element.valueOf(name.group(5).toUpperCase(Locale.ROOT));
        left = factor == Element.IU8 || factor == Element.IU4 ? 1 : 0;
        right = 2 * left + 1;
        int side = Integer.parseInt(name.group(3));
        int depth = Integer.parseInt(name.group(4));
        MatrixLayout.Family family = sum == Element.F64 ? MatrixLayout.Family.MFMA_DOUBLE : MatrixLayout.Family.MFMA;
        int blocks = items(call.type(), sum) * waveSize / (side * side);
        if (name.group(1).equals("wmma")) {
            boolean isWhole = items(call.operand(left).type(), factor) == depth && depth == side;
            family = isWhole ? MatrixLayout.Family.COPIED : MatrixLayout.Family.SPLIT;
            blocks = 1;
        }
        layout = new MatrixLayout(family, side, depth, blocks, waveSize);
        sumStride = family == MatrixLayout.Family.COPIED ? Math.max(Integer.SIZE / sum.bits, 1) : 1;
    }

    static WorkItem.Collective of(Instruction call, int waveSize) {
        Matcher name = NAME.matcher(call.callee().name());
        if (!name.matches() || !name.group(2).matches("b?f16|[fi]32|f64")) {
            throw NoModel.operation(call);
        }
        MatrixIntrinsics product = new MatrixIntrinsics(call, name, waveSize);
        if (!product.isPlain()) {
            throw NoModel.operation(call);
        }
        return product::run;
    }

    private static int items(Type type, Element element) {
        return type.lanes() * type.scalar().bits() / element.bits;
    }

    /** Whether the operands have the shapes that the layout expects, and no MFMA broadcasts a block or moves lanes. */
    private boolean isPlain() {
        int lanes = layout.waveSize();
        boolean fits = layout.blocks() > 0
                && items(call.type(), sum) * lanes == layout.blocks() * layout.side() * layout.side() * sumStride
                && items(call.operand(left).type(), factor) * lanes >= layout.blocks() * layout.side() * layout.depth();
        boolean isMfma = call.is(Intrinsic.AMDGCN_MFMA);
        return fits
                && (!isMfma
                        || call.arguments().stream()
                                .skip(3)
                                .allMatch(flag -> flag instanceof Constant constant && constant.isZero()));
    }

    private void run(List<Operands> members) {
        Operands first = members.getFirst();
        Spread a = spread(members, left, factor, left == 0 || first.bits(0) != 0);
        Spread b = spread(members, right, factor, left == 0 || first.bits(2) != 0);
        Spread c = spread(members, right + 1, sum, true);
        boolean lastFlag = first.count() > right + 2 && first.bits(right + 2) != 0;
        int half = sumStride > 1 && lastFlag ? 1 : 0;
        int items = items(call.operand(left).type(), factor);
        ValueBytes[] results = new ValueBytes[layout.waveSize()];
        Arrays.setAll(
                results, _ -> new ValueBytes().reset((long) items(call.type(), sum) * sum.bits / Byte.SIZE, true));
        int side = layout.side();
        for (int index = 0; index < layout.blocks() * side * side; index++) {
            int block = index / side / side;
            MatrixLayout.Position place = layout.inSum(block, index / side % side, index % side);
            int item = place.item() * sumStride + half;
            double value = c.values[place.lane()][item];
            boolean isDefined = c.isDefined[place.lane()][item];
            for (int k = 0; k < layout.depth(); k++) {
                MatrixLayout.Position row = layout.inFactor(block, index / side % side, k, items);
                MatrixLayout.Position column = layout.inFactor(block, index % side, k, items);
                value = Math.fma(a.values[row.lane()][row.item()], b.values[column.lane()][column.item()], value);
                isDefined &= a.isDefined[row.lane()][row.item()] && b.isDefined[column.lane()][column.item()];
            }
            long bits = sum != Element.I32
                    ? first.latitude().encode(sum.format(), value)
                    : lastFlag ? (int) value : (long) value;
            results[place.lane()].put((long) item * sum.bits, sum.bits, bits, !isDefined);
        }
        if (layout.family() == MatrixLayout.Family.COPIED && !(holdsCopies(a) && holdsCopies(b))) {
            first.item().run().noteDoubt("which of the lanes that should hold copies of a factor is read");
        }
        members.forEach(x -> x.result().unpack(x.frame(), results[x.item().lane()], 0));
    }

    private boolean holdsCopies(Spread operand) {
        for (int lane = layout.side(); lane < layout.waveSize(); lane++) {
            if (!Arrays.equals(operand.values[lane], operand.values[lane % layout.side()])) {
                return false;
            }
        }
        return true;
    }

    private Spread spread(List<Operands> members, int operand, Element element, boolean isSigned) {
        int items = items(call.operand(operand).type(), element);
        Spread spread = new Spread(new double[layout.waveSize()][items], new boolean[layout.waveSize()][items]);
        for (Operands x : members) {
            ValueBytes bytes = x.item().memory().buffer((long) items * element.bits / Byte.SIZE, false);
            x.register(operand).pack(x.frame(), bytes, 0);
            for (int item = 0; item < items; item++) {
                long position = (long) item * element.bits;
                spread.values[x.item().lane()][item] = element.decode(bytes.get(position, element.bits), isSigned);
                spread.isDefined[x.item().lane()][item] = !bytes.isUndefined(position, element.bits);
            }
        }
        return spread;
    }
}
