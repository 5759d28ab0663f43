/** A program that uses Wavesmith as a library. */
module example {
    requires dev.wavesmith.api;
}
