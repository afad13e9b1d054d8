"""What a curve that overshoots may do to a size, and to numbers at the edge of their range."""

from harness import ScriptTest

# As many objects, and steps before the morf, as put a track on each kind of machine.
MACHINES = {"single": (1, 0), "long": (1, 40), "lockstep": (8, 0), "crowd": (32, 40)}


class Overshoot(ScriptTest):
    def lines(self, machine, modes, steps, parent=""):
        count, padding = MACHINES[machine]
        script = f"""
        obj "0" empty
        for i 1 {count}
            const before $(i - 1)
            obj "${{i}}" sprite {parent} status "${{i}}" {modes} endstat
        endfor
        action "go" for i 1 {count} track "${{i}}" {"set a " * padding} {steps} trend endfor actend
        test "t" play "go" wait 90 endtest"""
        return self.trace(self.write(f"{machine}.morf", script), 5)

    def widths(self, machine, start, end, steps):
        modes = f"mode a size {start} 8 endmode mode b size {end} 8 endmode mode c size -1 8 endmode"
        quads = (line["objects"]["1"]["points"] for line in self.lines(machine, modes, steps))
        return [quad[1][0] - quad[0][0] for quad in quads]

    def test_a_size_stops_at_zero(self):
        for machine in MACHINES:
            with self.subTest(machine):
                widths = self.widths(machine, 190, 0, "morf 90 b ease back")
                self.assertEqual(widths[8:], [0] * 11)

    def test_a_size_passes_zero_if_its_track_has_both_signs(self):
        for machine in MACHINES:
            with self.subTest(machine):
                widths = self.widths(machine, 190, 0, "set a morf 90 b ease back set c")
                self.assertAlmostEqual(min(widths), -18.6, delta=0.5)

    def test_a_long_chain_of_overshoots_does_not_wrap(self):
        modes = "mode a vertex 0 (0, 0) endmode mode b vertex 0 (16000, 0) endmode"
        lines = self.lines("crowd", modes, "morf 90 b ease (0.5, 8, 0.5, 8)", 'parent "${before}"')
        for line in lines:
            places = [line["objects"][str(i)]["origin"][0] for i in range(33)]
            self.assertEqual(places, sorted(places))
