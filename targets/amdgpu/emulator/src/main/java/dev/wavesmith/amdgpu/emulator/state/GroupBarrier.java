package dev.wavesmith.amdgpu.emulator.state;

/** The work-group's barrier, where a wave signals it apart from waiting for it. */
public final class GroupBarrier {
    private boolean isSignalled;

    /** Returns whether this is the first signal of the round. */
    public boolean signal() {
        boolean isFirst = !isSignalled;
        isSignalled = true;
        return isFirst;
    }

    /** All waves go on, and the next round starts. */
    public void release() {
        isSignalled = false;
    }
}
