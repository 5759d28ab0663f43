/** Sharing work among threads, with results that do not depend on how many there are. */
package dev.wavesmith.base.work;
