<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="transport">
  <head>
    <title>Crossing the Cell Membrane</title>
    <objref idref="transport-objective"/>
  </head>
  <body>
    <p>A cell must take in nutrients and get rid of waste. Substances cross its membrane in several
      ways:</p>
    <ul>
      <li><term>Simple diffusion</term> is the movement of small molecules, such as oxygen, straight through
        the membrane from high concentration to low.</li>
      <li><term>Facilitated diffusion</term> is the movement of a solute, such as glucose, from high
        concentration to low through a channel or carrier protein.</li>
      <li><term>Active transport</term> is the pumping of a solute from low concentration to high by a
        protein that uses energy.</li>
      <li><term>Endocytosis</term> is the intake of material by folding the membrane around it to form a
        vesicle.</li>
      <li><term>Exocytosis</term> is the release of material when a vesicle fuses with the membrane.</li>
    </ul>
    <p>Diffusion costs the cell no energy, because it is driven by the random motion of the molecules
      themselves.</p>
    <section>
      <title>Water and cells</title>
      <body>
        <p><term>Osmosis</term> is the movement of water across a membrane toward the side with the higher
          concentration of solutes. What happens to a cell therefore depends on the solution around it:</p>
        <ul>
          <li>A <term>hypotonic solution</term> has a lower solute concentration than the cell, so water flows
            in and the cell swells.</li>
          <li>A <term>hypertonic solution</term> has a higher solute concentration than the cell, so water flows
            out and the cell shrinks.</li>
          <li>An <term>isotonic solution</term> has the same solute concentration as the cell, so the cell keeps
            its size.</li>
        </ul>
        <p>A red blood cell bursts in pure water, but a plant cell does not, because its cell wall pushes back.
          <term>Turgor pressure</term> is the push of the water inside a plant cell against its wall. A plant
          wilts when its cells lose this pressure.</p>
      </body>
    </section>
  </body>
</workbook_page>
