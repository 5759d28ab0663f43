package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Bits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** Chains of insertions, extractions, shuffles and bitcasts. */
final class VectorRules {
    private static final int MAX_LANES = Long.SIZE;

    private final Context context;
    private final Builder b;

    VectorRules(Context context) {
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
        if (element.bits() != Context.WORD
                || source.type() != Type.I64
                || !(source instanceof Instruction wide)
                || b.dataLayout().isBigEndian()) {
            return null;
        }
        // Only where the half is at hand: the rules for integers then find it.
        boolean isExtension = wide.opcode() == Opcode.ZEXT || (wide.opcode() == Opcode.SEXT && lane == 0);
        boolean isPair = wide.opcode() == Opcode.OR
                && (Patterns.shiftAmount(wide.operand(0), Opcode.SHL) == Context.WORD
                        || Patterns.shiftAmount(wide.operand(1), Opcode.SHL) == Context.WORD);
        return isExtension || isPair
                ? b.bitcast(b.trunc(lane == 0 ? wide : b.lshr(wide, Context.WORD), Type.I32), element)
                : null;
    }

    /** Finds a vector that was taken apart and put together again unchanged. */
    @Nullable
    Value insert(Instruction last) {
        int lanes = last.type().lanes();
        Instruction first = Patterns.match(last.operand(1), Opcode.EXTRACTELEMENT);
        if (first == null
                || first.operand(0).type() != last.type()
                || lanes > MAX_LANES
                || (last.hasOneUse() && last.user(0).opcode() == Opcode.INSERTELEMENT)) {
            return null;
        }
        Value source = first.operand(0);
        long filled = 0;
        Value rest = last;
        for (int step = 0; step < lanes && rest != source; step++) {
            Instruction insert = Patterns.match(rest, Opcode.INSERTELEMENT);
            Instruction extract = insert == null ? null : Patterns.match(insert.operand(1), Opcode.EXTRACTELEMENT);
            if (insert == null || extract == null || extract.operand(0) != source) {
                break;
            }
            int lane = Patterns.indexBelow(insert.operand(2), lanes);
            if (lane < 0 || lane != Patterns.indexBelow(extract.operand(1), lanes)) {
                return null;
            }
            filled |= 1L << lane;
            rest = insert.operand(0);
        }
        return rest == source || filled == Bits.mask(lanes) ? source : null;
    }
}
