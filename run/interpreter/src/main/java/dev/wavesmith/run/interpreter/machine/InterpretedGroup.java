package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs the work-items of one group in turn, each until it has to meet others. */
public final class InterpretedGroup {
    private final Run run;
    private final Extent id;
    private final Extent size;
    private final Segment local;
    private final long firstPhase;
    private long phase;

    InterpretedGroup(Run run, Extent id, Segment local) {
        this.run = run;
        this.id = id;
        this.size = run.launch().sizeOfGroup(id);
        this.local = local;
        firstPhase = run.nextPhase();
        phase = firstPhase;
    }

    Run run() {
        return run;
    }

    public Extent id() {
        return id;
    }

    public Extent size() {
        return size;
    }

    Segment local() {
        return local;
    }

    /** A phase is the time between two barriers. They are numbered through the whole run. */
    long phase() {
        return phase;
    }

    long firstPhase() {
        return firstPhase;
    }

    /** Runs to the end, and returns how many steps that took. */
    long execute() {
        List<WorkItem> items = new ArrayList<>();
        for (int index = 0; index < size.volume(); index++) {
            items.add(new WorkItem(this, index));
            items.getLast().loadKernelArguments();
        }
        do {
            for (int first = 0; first < items.size(); first += run.subGroupSize()) {
                runSubGroup(items.subList(first, Math.min(items.size(), first + run.subGroupSize())));
            }
        } while (passBarrier(items));
        return items.stream().mapToLong(WorkItem::steps).sum();
    }

    /** Those that are furthest behind go first, which makes work-items reconverge as early as they can. */
    private static void runSubGroup(List<WorkItem> items) {
        while (true) {
            List<WorkItem> earliest = new ArrayList<>();
            for (WorkItem item : items) {
                item.resume();
                if (item.state == WorkItem.State.WAITING_FOR_SUB_GROUP) {
                    int order = earliest.isEmpty() ? 0 : Arrays.compare(item.position, earliest.getFirst().position);
                    if (order < 0) {
                        earliest.clear();
                    }
                    if (order <= 0) {
                        earliest.add(item);
                    }
                }
            }
            if (earliest.isEmpty()) {
                return;
            }
            meet(earliest);
        }
    }

    private boolean passBarrier(List<WorkItem> items) {
        WorkItem first = items.stream()
                .filter(item -> item.state != WorkItem.State.DONE)
                .findFirst()
                .orElse(null);
        if (first == null) {
            return false;
        }
        for (WorkItem item : items) {
            if (item.state == WorkItem.State.DONE || !Arrays.equals(item.position, first.position)) {
                throw first.located(
                        new Fault(Fault.Kind.BARRIER, "work-item " + item.localId() + " does not reach this barrier"));
            }
        }
        phase = run.nextPhase();
        meet(items);
        return true;
    }

    private static void meet(List<WorkItem> items) {
        List<Operands> members = new ArrayList<>(items.size());
        for (WorkItem item : items) {
            members.add(item.operands());
            item.state = WorkItem.State.RUNNING;
        }
        try {
            items.getFirst().collective.run(members);
        } catch (Fault fault) {
            throw items.getFirst().located(fault);
        }
    }
}
