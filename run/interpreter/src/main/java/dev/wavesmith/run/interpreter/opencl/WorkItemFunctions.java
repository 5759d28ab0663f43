package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.WorkItem;

/** Where a work-item is in its launch. */
final class WorkItemFunctions {
    private static final int AXES = 3;

    private WorkItemFunctions() {}

    static Action of(Instruction call, Builtin builtin) {
        if (call.argumentCount() == 1) {
            return Action.whole(x ->
                    x.set(x.bits(0) < AXES ? along(x.item(), builtin, (int) x.bits(0)) : builtin.valueBeyondGrid()));
        }
        if (call.type().isVector()) {
            return Action.whole(x -> GroupFunctions.setMask(x, mask(x.item(), builtin)));
        }
        return Action.whole(x -> x.set(scalar(x.item(), builtin)));
    }

    private static long along(WorkItem item, Builtin builtin, int axis) {
        Launch launch = item.run().launch();
        return switch (builtin) {
            case GET_GLOBAL_ID -> launch.offset().along(axis) + placeInGrid(item, axis);
            case GET_GLOBAL_SIZE -> launch.grid().along(axis);
            case GET_GLOBAL_OFFSET -> launch.offset().along(axis);
            case GET_LOCAL_ID -> item.localId().along(axis);
            case GET_LOCAL_SIZE -> item.group().size().along(axis);
            case GET_ENQUEUED_LOCAL_SIZE -> launch.group().along(axis);
            case GET_GROUP_ID -> item.group().id().along(axis);
            default -> launch.groupCount().along(axis);
        };
    }

    private static long placeInGrid(WorkItem item, int axis) {
        return (long) item.group().id().along(axis)
                        * item.run().launch().group().along(axis)
                + item.localId().along(axis);
    }

    private static long scalar(WorkItem item, Builtin builtin) {
        Launch launch = item.run().launch();
        int width = item.run().subGroupSize();
        return switch (builtin) {
            case GET_WORK_DIM -> launch.dimensions();
            case GET_GLOBAL_LINEAR_ID ->
                (placeInGrid(item, 2) * launch.grid().y() + placeInGrid(item, 1))
                                * launch.grid().x()
                        + placeInGrid(item, 0);
            case GET_LOCAL_LINEAR_ID -> item.index();
            case GET_SUB_GROUP_SIZE -> subGroupSize(item);
            case GET_MAX_SUB_GROUP_SIZE -> item.run().maxSubGroupSize();
            case GET_NUM_SUB_GROUPS -> Math.ceilDiv(item.group().size().volume(), width);
            case GET_ENQUEUED_NUM_SUB_GROUPS -> Math.ceilDiv(launch.group().volume(), width);
            case GET_SUB_GROUP_ID -> item.index() / width;
            default -> item.lane();
        };
    }

    static int subGroupSize(WorkItem item) {
        return (int) Math.min(item.run().subGroupSize(), item.group().size().volume() - (item.index() - item.lane()));
    }

    private static long mask(WorkItem item, Builtin builtin) {
        long own = 1L << item.lane();
        long all = -1L >>> -subGroupSize(item);
        return switch (builtin) {
            case GET_SUB_GROUP_EQ_MASK -> own;
            case GET_SUB_GROUP_LT_MASK -> own - 1;
            case GET_SUB_GROUP_LE_MASK -> own | (own - 1);
            case GET_SUB_GROUP_GE_MASK -> all & -own;
            default -> all & -own & ~own;
        };
    }
}
