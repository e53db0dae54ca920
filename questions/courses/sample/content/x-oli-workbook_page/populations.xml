<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="populations">
  <head>
    <title>How Populations Grow</title>
    <objref idref="populations-objective"/>
  </head>
  <body>
    <p>A population is a group of organisms of one species that live in the same area. Four processes change
      its size:</p>
    <ul>
      <li><term>Natality</term> is the rate at which individuals are born.</li>
      <li><term>Mortality</term> is the rate at which individuals die.</li>
      <li><term>Immigration</term> is the movement of individuals into the population from elsewhere.</li>
      <li><term>Emigration</term> is the movement of individuals out of the population.</li>
    </ul>
    <p>A <term>density-dependent factor</term>, such as disease or a shortage of food, limits a population
      more strongly as it becomes more crowded. A <term>density-independent factor</term>, such as a flood
      or a hard frost, kills a similar fraction of the population however crowded it is.</p>
    <section>
      <title>Models of growth</title>
      <body>
        <p>In <term>exponential growth</term>, a population with unlimited resources increases by the same
          percentage in each period, so its graph is a J-shaped curve. In <term>logistic growth</term>, the
          increase slows as resources run short, so its graph is an S-shaped curve. The <term>carrying
          capacity</term> is the largest population that an environment can support over the long term.</p>
        <p>This Python program models the logistic growth of 10 rabbits in a meadow that can support 500:</p>
        <codeblock syntax="python">
rabbits = 10
for year in range(20):
    rabbits += 0.5 * rabbits * (1 - rabbits / 500)
print(round(rabbits))
</codeblock>
        <p>The factor <code>(1 - rabbits / 500)</code> is close to 1 while rabbits are few, so early growth is
          almost exponential. It falls toward 0 as the population nears the carrying capacity, and growth stops.
          The population adds the most individuals each year when it is at half of the carrying capacity.</p>
      </body>
    </section>
  </body>
</workbook_page>
