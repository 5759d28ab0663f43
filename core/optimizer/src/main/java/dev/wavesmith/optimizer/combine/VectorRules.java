package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chains of insertions, extractions, shuffles and bitcasts. */
final class VectorRules {
    private static final int MAX_LANES = Long.SIZE;
    private static final int UNFILLED = -1;

    private final CombineContext context;
    private final Builder b;

    VectorRules(CombineContext context) {
        this.context = context;
        this.b = context.builder;
    }

    @Nullable
    Value extract(Instruction extract) {
        int lane = Patterns.indexBelow(
                extract.operand(1), extract.operand(0).type().lanes());
        if (lane < 0 || !(extract.operand(0) instanceof Instruction vector)) {
            return null;
        }
        return switch (vector.opcode()) {
            case INSERTELEMENT -> {
                int inserted =
                        Patterns.indexBelow(vector.operand(2), vector.type().lanes());
                yield inserted >= 0 && inserted != lane ? extractBelowInsertions(vector, lane) : null;
            }
            case SHUFFLEVECTOR -> {
                int count = vector.operand(0).type().lanes();
                int picked = vector.indices()[lane];
                yield picked < 0 ? null : b.extractElement(vector.operand(picked / count), picked % count);
            }
            case BITCAST -> laneOfBitcast(vector, lane);
            default -> null;
        };
    }

    private Value extractBelowInsertions(Instruction chain, int lane) {
        Value source = chain;
        while (source instanceof Instruction insert && insert.opcode() == Opcode.INSERTELEMENT) {
            int inserted = Patterns.indexBelow(insert.operand(2), insert.type().lanes());
            if (inserted < 0 || inserted == lane) {
                break;
            }
            source = insert.operand(0);
        }
        return b.extractElement(source, lane);
    }

    private @Nullable Value laneOfBitcast(Instruction bitcast, int lane) {
        Value source = bitcast.operand(0);
        Type element = bitcast.type().scalar();
        if (source.type().isVector()) {
            Value traced =
                    source.type().lanes() == bitcast.type().lanes() ? context.simplifier.lane(source, lane) : null;
            return traced == null ? null : b.bitcast(traced, element);
        }
        if (element.bits() != CombineContext.WORD
                || source.type() != Type.I64
                || !(source instanceof Instruction wide)
                || b.dataLayout().isBigEndian()) {
            return null;
        }
        // Only where the half is at hand: the rules for integers then find it.
        boolean isExtension = wide.opcode() == Opcode.ZEXT || (wide.opcode() == Opcode.SEXT && lane == 0);
        boolean isPair = wide.opcode() == Opcode.OR
                && (Patterns.shiftAmount(wide.operand(0), Opcode.SHL) == CombineContext.WORD
                        || Patterns.shiftAmount(wide.operand(1), Opcode.SHL) == CombineContext.WORD);
        return isExtension || isPair
                ? b.bitcast(b.trunc(lane == 0 ? wide : b.lshr(wide, CombineContext.WORD), Type.I32), element)
                : null;
    }

    /** Finds a vector that was put together from the lanes of one or two others, which may have been cast one by one. */
    @Nullable
    Value insert(Instruction last) {
        int lanes = last.type().lanes();
        if (lanes > MAX_LANES
                || extractionBehind(last.operand(1)) == null
                || (last.hasOneUse() && last.user(0).is(Opcode.INSERTELEMENT))) {
            return null;
        }
        Value[] sources = new Value[2];
        int[] mask = new int[lanes];
        Arrays.fill(mask, UNFILLED);
        Value rest = last;
        int filled = 0;
        for (; filled < lanes && rest instanceof Instruction insert && insert.is(Opcode.INSERTELEMENT); filled++) {
            int lane = Patterns.indexBelow(insert.operand(2), lanes);
            Instruction extract = extractionBehind(insert.operand(1));
            int picked = lane < 0 || extract == null || mask[lane] != UNFILLED ? UNFILLED : pick(extract, sources);
            if (picked == UNFILLED) {
                return null;
            }
            mask[lane] = picked;
            rest = insert.operand(0);
        }
        if (filled < lanes && rest != sources[0]) {
            return null;
        }
        Arrays.setAll(mask, lane -> mask[lane] == UNFILLED ? lane : mask[lane]);
        boolean isWhole =
                sources[0].type().lanes() == lanes && IntStream.range(0, lanes).allMatch(lane -> mask[lane] == lane);
        if (context.isLegalized) {
            return isWhole && sources[0].type() == last.type() ? sources[0] : null;
        }
        Value second = sources[1] != null ? sources[1] : b.poison(sources[0].type());
        return b.bitcast(isWhole ? sources[0] : b.shuffleVector(sources[0], second, mask), last.type());
    }

    private static @Nullable Instruction extractionBehind(Value lane) {
        Instruction cast = Patterns.match(lane, Opcode.BITCAST);
        return Patterns.match(cast == null ? lane : cast.operand(0), Opcode.EXTRACTELEMENT);
    }

    /** The index in a mask for an extracted lane. Takes a free place among the sources for its vector if need be. */
    private static int pick(Instruction extract, Value[] sources) {
        Value vector = extract.operand(0);
        int side = sources[0] == null || sources[0] == vector ? 0 : 1;
        int lane = Patterns.indexBelow(extract.operand(1), vector.type().lanes());
        if (lane < 0
                || (side == 1
                        && (sources[0].type() != vector.type() || (sources[1] != null && sources[1] != vector)))) {
            return UNFILLED;
        }
        sources[side] = vector;
        return side * vector.type().lanes() + lane;
    }

    /** Picks straight from what a shuffle of one vector picked from. */
    @Nullable
    Value shuffle(Instruction outer) {
        if (context.isLegalized
                || !(Patterns.match(outer.operand(0), Opcode.SHUFFLEVECTOR) instanceof Instruction inner)) {
            return null;
        }
        int[] mask = outer.indices().clone();
        for (int i = 0; i < mask.length; i++) {
            if (mask[i] >= inner.type().lanes()) {
                return null;
            }
            mask[i] = mask[i] < 0 ? -1 : inner.indices()[mask[i]];
        }
        return b.shuffleVector(inner.operand(0), inner.operand(1), mask);
    }
}
