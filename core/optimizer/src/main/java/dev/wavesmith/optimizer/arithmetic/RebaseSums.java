package dev.wavesmith.optimizer.arithmetic;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.LinearForm;
import dev.wavesmith.optimizer.analysis.LinearForms;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes an address or an integer from an earlier one that differs by a constant, however differently the two are
 * written. Unrolled code is full of such families, and an access folds the constant. Products {@code (x + c) * y} are
 * stepped in the same way where {@code c * y} is cheap. This is strength reduction for straight code.
 */
public record RebaseSums(TargetModel target) implements FunctionPass {
    @Override
    public void run(Function function) {
        Analyses analyses = Analyses.of(function, target);
        LoopForest loops = ControlFlow.of(function).loops();
        Families families = new Families(function, analyses);
        Loop current = null;
        for (Block block : ControlFlow.of(function).dominators().preorder()) {
            // A leader from before a loop would take a register all through it.
            if (loops.loopOf(block) != current) {
                current = loops.loopOf(block);
                families.forgetLeaders();
            }
            for (Instruction instruction : block) {
                families.visit(instruction);
            }
        }
    }

    /** A value that is not poison in {@code scope} unless all of its family are. */
    private record Leader(Value value, LinearForm form, Block scope) {}

    private record Product(LinearForm.Family stepped, Value factor) {}

    private static final class Families {
        private final DominatorTree dominators;
        private final LinearForms forms;
        private final KnownBits known;
        private final Builder b;
        private Map<LinearForm.Family, Leader> sums = new HashMap<>();
        private Map<Product, Leader> products = new HashMap<>();

        Families(Function function, Analyses analyses) {
            dominators = ControlFlow.of(function).dominators();
            forms = analyses.forms();
            known = analyses.knownBits();
            b = new Builder(function.module());
        }

        void forgetLeaders() {
            // Clearing a map takes as long as it ever was large.
            sums = sums.isEmpty() ? sums : new HashMap<>();
            products = products.isEmpty() ? products : new HashMap<>();
        }

        void visit(Instruction instruction) {
            switch (instruction.opcode()) {
                case LOAD, STORE -> leadFromAccess(instruction);
                case GETELEMENTPTR, ADD, SUB, OR, SHL -> rebase(instruction);
                case MUL -> {
                    if (instruction.operand(1) instanceof Constant) {
                        rebase(instruction);
                    } else if (KnownBits.tracks(instruction.type()) && !stepProduct(instruction, 0)) {
                        stepProduct(instruction, 1);
                    }
                }
                default -> {}
            }
        }

        /** An address that has been accessed is not poison, whatever flags it trusts. */
        private void leadFromAccess(Instruction access) {
            LinearForm form = forms.of(access.pointer());
            if (form.termCount() == 0) {
                return;
            }
            Leader leader = inScope(sums.get(form.family()), access);
            if (leader == null) {
                sums.put(form.family(), new Leader(access.pointer(), form, access.block()));
            } else if (!sharesBase(access.pointer(), leader.value)) {
                access.setOperand(access.pointerIndex(), from(leader, access.pointer(), form, access));
            }
        }

        private void rebase(Instruction value) {
            if (!LinearForms.tracks(value.type()) || value.type() == Type.I1) {
                return;
            }
            LinearForm form = forms.of(value);
            if (form.termCount() == 0 || (form.termCount() == 1 && form.term(0).atom() == value)) {
                if (form.isConstant()) {
                    value.replaceWith(b.constant(value.type(), form.constant()));
                }
                return;
            }
            Leader leader = inScope(sums.get(form.family()), value);
            if (leader == null) {
                leader = asAtom(value, form);
            }
            if (leader == null) {
                if (!form.mayAddPoison()) {
                    sums.put(form.family(), new Leader(value, form, value.block()));
                }
            } else if (!sharesBase(value, leader.value) && !isExtendedSum(value)) {
                value.replaceWith(from(leader, value, form, value));
            }
        }

        /** Where all but one value has cancelled, that value leads. */
        private @Nullable Leader asAtom(Instruction value, LinearForm form) {
            LocalValue atom = form.term(0).atom();
            return atom.type() == value.type() && forms.of(atom).hasSameTerms(form)
                    ? new Leader(atom, forms.of(atom), value.block())
                    : null;
        }

        /** Such a sum is worth more with its promise not to wrap, which lets the address that it indexes be taken apart. */
        private boolean isExtendedSum(Instruction value) {
            return !value.type().isPointer()
                    && (value.flags() & (Flags.NSW | Flags.NUW)) != 0
                    && known.signBits(value) == 1;
        }

        private boolean sharesBase(Value value, Value leader) {
            if (value.type().isPointer()) {
                return Address.of(value, b.dataLayout()).base()
                        == Address.of(leader, b.dataLayout()).base();
            }
            return value instanceof Instruction sum
                    && Patterns.isAddition(sum)
                    && sum.operand(1) instanceof ConstantInt;
        }

        private Value from(Leader leader, Value value, LinearForm form, Instruction place) {
            long distance = form.distanceFrom(leader.form);
            if (distance == 0) {
                return leader.value;
            }
            b.placeBefore(place);
            if (!value.type().isPointer()) {
                return b.add(leader.value, distance);
            }
            boolean staysInside = isInBounds(value) && isInBounds(leader.value);
            return b.pointerAdd(leader.value, b.constant(b.indexType(value.type()), distance))
                    .setFlags(staysInside ? Flags.INBOUNDS | (distance > 0 ? Flags.NUW : 0) : 0);
        }

        private static boolean isInBounds(Value pointer) {
            return pointer instanceof Instruction gep && gep.has(Flags.INBOUNDS);
        }

        /** Returns whether the product was replaced. */
        private boolean stepProduct(Instruction product, int side) {
            if (product.flags() != 0 || !(product.operand(side) instanceof LocalValue stepped)) {
                return false;
            }
            Value factor = product.operand(1 - side);
            LinearForm form = forms.of(stepped);
            Product key = new Product(form.family(), factor);
            Leader leader = inScope(products.get(key), product);
            if (leader == null) {
                if (!form.mayAddPoison()) {
                    products.put(key, new Leader(product, form, product.block()));
                }
                return false;
            }
            long distance = form.distanceFrom(leader.form);
            boolean isScalar =
                    factor instanceof Argument argument && argument.function().isKernel();
            if (leader.value == product || !(isScalar || Long.bitCount(distance) <= 1)) {
                return false;
            }
            product.replaceWith(b.placeBefore(product).add(leader.value, b.mul(factor, distance)));
            return true;
        }

        private @Nullable Leader inScope(@Nullable Leader leader, Instruction user) {
            boolean isGone =
                    leader != null && leader.value instanceof Instruction instruction && instruction.isErased();
            return leader != null && !isGone && dominators.dominates(leader.scope, user.block()) ? leader : null;
        }
    }
}
