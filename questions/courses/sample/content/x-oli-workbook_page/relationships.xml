<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="relationships" xmlns:wb="http://oli.web.cmu.edu/activity/workbook/">
  <head>
    <title>Living Together</title>
    <objref idref="relationships-objective"/>
  </head>
  <body>
    <p>An ecosystem is all the organisms in an area together with their nonliving surroundings. Each
      organism has a role that depends on how it gets its food:</p>
    <ul>
      <li>A <term>producer</term> makes its own food, usually by photosynthesis. Grasses and algae are
        producers.</li>
      <li>A <term>primary consumer</term> eats producers, as a rabbit eats grass.</li>
      <li>A <term>secondary consumer</term> eats primary consumers, as a fox eats a rabbit.</li>
      <li>A <term>decomposer</term> breaks down dead matter and returns its nutrients to the soil. Many
        fungi and bacteria are decomposers.</li>
    </ul>
    <p>Only about a tenth of the energy at one level of a food chain reaches the next, because organisms use
      most of it to stay alive and lose it as heat. This is why food chains rarely have more than five
      levels.</p>
    <section>
      <title>Relationships between species</title>
      <body>
        <p>Ecologists classify the relationship between two species by who gains and who loses:</p>
        <ul>
          <li>In <term>mutualism</term>, both species benefit. A bee gets nectar from a flower and carries its
            pollen to the next one.</li>
          <li>In <term>commensalism</term>, one species benefits and the other is neither helped nor harmed. An
            orchid grows on a high branch to reach the light, taking nothing from the tree.</li>
          <li>In <term>parasitism</term>, one species lives on or inside a host and harms it, usually without
            killing it. A tapeworm absorbs food in its host's gut.</li>
          <li>In <term>predation</term>, one species kills and eats the other. An owl hunts mice.</li>
          <li>In <term>competition</term>, both species are worse off because they need the same limited
            resource. Neighboring trees shade each other's leaves.</li>
        </ul>
      </body>
    </section>
    <wb:inline idref="relationships-check" purpose="didigetthis"/>
  </body>
</workbook_page>
