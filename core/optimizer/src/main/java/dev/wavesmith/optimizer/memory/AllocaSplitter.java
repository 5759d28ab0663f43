package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * Replaces an alloca that is only accessed at constant offsets with one for each slice. The slices lie between the
 * places where any access starts or ends, so every access covers whole slices.
 */
final class AllocaSplitter {
    /** No GPU has more registers for a lane, so further slices would only be spilled. */
    private static final int MAX_SLICES = 512;

    private static final int WORD_BYTES = 4;

    private final AllocaUses uses;
    private final Builder b;
    private final DataLayout layout;
    private final SlotPieces pieces;
    private final TreeSet<Long> cuts = new TreeSet<>();
    private final List<Field> fields = new ArrayList<>();
    private final Map<Long, Type> sliceTypes = new HashMap<>();
    private final Map<Long, Instruction> slices = new HashMap<>();

    /** A scalar or a vector at an offset into the alloca. */
    private record Field(long offset, Type type) {}

    private AllocaSplitter(AllocaUses uses) {
        this.uses = uses;
        this.b = Builder.before(uses.alloca);
        this.layout = b.dataLayout();
        this.pieces = new SlotPieces(b);
    }

    /** Returns whether the alloca was replaced. */
    static boolean split(AllocaUses uses) {
        AllocaSplitter splitter = new AllocaSplitter(uses);
        if (!splitter.chooseSlices()) {
            return false;
        }
        for (AllocaUses.Access access : uses.accesses) {
            splitter.rewrite(access);
        }
        Instruction first = splitter.slices.get(0L);
        if (first != null && splitter.layout.allocationSize(first.sourceType()) == uses.size) {
            for (DebugRecord record : uses.alloca.debugUsers()) {
                record.replaceValue(uses.alloca, first);
            }
        }
        uses.erase();
        return true;
    }

    private boolean chooseSlices() {
        boolean hasTransfers = false;
        for (AllocaUses.Access access : uses.accesses) {
            if (access.isTransfer()) {
                hasTransfers = true;
                cuts.add(access.offset());
                cuts.add(access.offset() + access.size());
            } else if (!addFields(access.offset(), access.instruction().accessType())) {
                return false;
            }
        }
        if (hasTransfers && !cutTransfers()) {
            return false;
        }
        for (Field field : List.copyOf(fields)) {
            long laneBytes = pieces.laneBytes(field.type);
            int lanes = laneBytes > 0 && !isSlice(field) ? field.type.lanes() : 0;
            for (int lane = 0; lane < lanes; lane++) {
                addField(field.offset + lane * laneBytes, field.type.scalar());
            }
        }
        for (Field field : fields) {
            // A type with unused bits, such as i1, would lose those of other accesses to the same byte.
            boolean isWhole = layout.bits(field.type) == layout.storeSize(field.type) * Byte.SIZE;
            if (isWhole && isSlice(field)) {
                sliceTypes.putIfAbsent(field.offset, field.type);
            }
        }
        return cuts.size() <= MAX_SLICES;
    }

    /** Cuts the bytes that are only copied along the alloca's own fields, or else into words. */
    private boolean cutTransfers() {
        if (uses.size > (long) MAX_SLICES * WORD_BYTES || !addFields(0, uses.alloca.sourceType())) {
            return false;
        }
        for (long offset = layout.allocationSize(uses.alloca.sourceType()); offset < uses.size; offset += WORD_BYTES) {
            cuts.add(offset);
        }
        return true;
    }

    private boolean addFields(long offset, Type type) {
        if (!type.isAggregate()) {
            addField(offset, type);
            return SlotPieces.canCut(type) && cuts.size() <= MAX_SLICES;
        }
        for (int i = 0; i < type.elementCount(); i++) {
            if (i > MAX_SLICES || !addFields(offset + layout.offset(type, i), type.elementType(i))) {
                return false;
            }
        }
        return true;
    }

    private void addField(long offset, Type type) {
        fields.add(new Field(offset, type));
        cuts.add(offset);
        cuts.add(offset + layout.storeSize(type));
    }

    private boolean isSlice(Field field) {
        return endOfSlice(field.offset) == field.offset + layout.storeSize(field.type);
    }

    private long endOfSlice(long start) {
        return Objects.requireNonNull(cuts.higher(start));
    }

    private Instruction slice(long start) {
        return slices.computeIfAbsent(start, _ -> {
            Type type =
                    sliceTypes.getOrDefault(start, b.types().integer((int) (endOfSlice(start) - start) * Byte.SIZE));
            Instruction slice = Builder.before(uses.alloca)
                    .alloca(type, b.i32(1), uses.alloca.type().addressSpace());
            slice.setName(uses.alloca.name());
            return slice;
        });
    }

    private void rewrite(AllocaUses.Access access) {
        Instruction instruction = access.instruction();
        b.placeBefore(instruction);
        if (instruction.opcode() == Opcode.LOAD) {
            instruction.replaceAllUsesWith(load(access.offset(), instruction.type()));
        } else if (instruction.opcode() == Opcode.STORE) {
            store(access.offset(), instruction.operand(0));
        } else {
            for (long start : cuts.subSet(access.offset(), access.offset() + access.size())) {
                Instruction slice = slice(start);
                if (access.operand() == 0) {
                    b.store(Transfers.read(instruction, start - access.offset(), slice.sourceType(), b), slice);
                } else {
                    Transfers.write(instruction, start - access.offset(), b.load(slice.sourceType(), slice), b);
                }
            }
        }
    }

    private Value load(long offset, Type type) {
        if (type.isAggregate()) {
            Value aggregate = b.poison(type);
            for (int i = 0; i < type.elementCount(); i++) {
                aggregate = b.insertValue(aggregate, load(offset + layout.offset(type, i), type.elementType(i)), i);
            }
            return aggregate;
        }
        List<Value> parts = new ArrayList<>();
        for (long start : cuts.subSet(offset, offset + layout.storeSize(type))) {
            parts.add(b.load(slice(start).sourceType(), slice(start)));
        }
        return pieces.join(parts, type);
    }

    private void store(long offset, Value value) {
        Type type = value.type();
        if (type.isAggregate()) {
            for (int i = 0; i < type.elementCount(); i++) {
                store(offset + layout.offset(type, i), b.extractValue(value, i));
            }
            return;
        }
        for (long start : cuts.subSet(offset, offset + layout.storeSize(type))) {
            b.store(pieces.extract(value, start - offset, slice(start).sourceType()), slice(start));
        }
    }
}
