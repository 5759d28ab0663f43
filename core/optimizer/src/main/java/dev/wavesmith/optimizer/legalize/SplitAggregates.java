package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.Arrays;
import java.util.List;

/**
 * Replaces arrays and structs by their leaves: the scalars and vectors in them. Afterwards an aggregate is only the
 * result of a call or {@code cmpxchg} that is taken apart at once, or is built right before a call or {@code ret}.
 */
public final class SplitAggregates implements FunctionPass {
    @Override
    public void run(Function function) {
        new Leaves(function).run();
    }

    private static final class Leaves extends Splitting {
        Leaves(Function function) {
            super(function, Type::isAggregate);
        }

        @Override
        Value[] takeApart(Value value) {
            return Leaf.extractAll(b, value);
        }

        @Override
        Value putTogether(Value[] parts, Type type) {
            return Leaf.insertAll(b, Arrays.asList(parts), type);
        }

        @Override
        List<Type> phiTypes(Type type) {
            return Leaf.of(type, b.dataLayout()).stream().map(Leaf::type).toList();
        }

        @Override
        boolean rewrite(Instruction instruction) {
            switch (instruction.opcode()) {
                case EXTRACTVALUE -> {
                    return extract(instruction);
                }
                case INSERTVALUE -> insert(instruction);
                case SELECT, FREEZE -> leafByLeaf(instruction);
                case LOAD -> load(instruction);
                case STORE -> store(instruction);
                default -> {
                    return false;
                }
            }
            return true;
        }

        private boolean extract(Instruction extract) {
            Value aggregate = extract.operand(0);
            boolean givesLeaf = !extract.type().isAggregate();
            if (givesLeaf && aggregate instanceof LocalValue && !isRewritten(aggregate)) {
                return false;
            }
            int first = Leaf.countBefore(aggregate.type(), extract.indices());
            Value[] leaves = parts(aggregate);
            if (givesLeaf) {
                extract.replaceWith(leaves[first]);
            } else {
                define(extract, Arrays.copyOfRange(leaves, first, first + Leaf.count(extract.type())));
            }
            return true;
        }

        private void insert(Instruction insert) {
            // Taking over the leaves of a value that has no other use keeps a chain of insertions linear.
            boolean isLast = insert.operand(0) instanceof Instruction earlier && earlier.hasOneUse();
            Value[] leaves =
                    isLast ? parts(insert.operand(0)) : parts(insert.operand(0)).clone();
            Value element = insert.operand(1);
            Value[] inserted = element.type().isAggregate() ? parts(element) : new Value[] {element};
            System.arraycopy(inserted, 0, leaves, Leaf.countBefore(insert.type(), insert.indices()), inserted.length);
            define(insert, leaves);
        }

        private void leafByLeaf(Instruction instruction) {
            Value[] leaves = new Value[Leaf.count(instruction.type())];
            if (instruction.is(Opcode.FREEZE)) {
                Value[] operand = parts(instruction.operand(0));
                Arrays.setAll(leaves, i -> b.freeze(operand[i]));
            } else {
                Value[] ifTrue = parts(instruction.operand(1));
                Value[] ifFalse = parts(instruction.operand(2));
                Arrays.setAll(leaves, i -> b.select(instruction.operand(0), ifTrue[i], ifFalse[i]));
            }
            define(instruction, leaves);
        }

        private void load(Instruction load) {
            List<Leaf> layout = Leaf.of(load.type(), b.dataLayout());
            Value[] leaves = new Value[layout.size()];
            Arrays.setAll(
                    leaves,
                    i -> Accesses.loadPart(
                            b, load, layout.get(i).type(), layout.get(i).offset()));
            define(load, leaves);
        }

        private void store(Instruction store) {
            List<Leaf> layout = Leaf.of(store.accessType(), b.dataLayout());
            Value[] leaves = parts(store.operand(0));
            for (int i = 0; i < leaves.length; i++) {
                Accesses.storePart(b, store, leaves[i], layout.get(i).offset());
            }
            store.erase();
        }
    }
}
