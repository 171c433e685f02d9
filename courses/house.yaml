# yaml-language-server: $schema=./course.schema.json
# This course is model-written, and no French teacher has reviewed it.
title: La maison
language: fr
items:
  - term: une lampe
    meaning: lamp
    topic: living room
    level: 1
    example: La lampe éclaire tout le salon.
    adjective: blanc / blanche
  - term: un canapé / un sofa
    meaning: sofa, couch
    object: sofa
    topic: living room
    level: 1
    example: Le chat dort sur le canapé.
    adjective: vert / verte
  - term: un fauteuil
    meaning: armchair
    topic: living room
    level: 1
    example: Mon grand-père lit dans son fauteuil.
    adjective: neuf / neuve
  - term: une télévision / une télé
    meaning: television, TV
    object: television
    topic: living room
    level: 1
    example: Nous regardons la télévision après le dîner.
    adjective: neuf / neuve
  - term: un tapis
    meaning: rug
    topic: living room
    level: 1
    example: Les enfants jouent sur le tapis.
    adjective: bleu / bleue
  - term: une fenêtre
    meaning: window
    topic: living room
    level: 1
    example: Ouvre la fenêtre du salon.
    adjective: ouvert / ouverte
  - term: une porte
    meaning: door
    topic: living room
    level: 1
    example: Quelqu'un frappe à la porte.
    adjective: fermé / fermée
  - term: une table basse
    meaning: coffee table
    topic: living room
    level: 2
    example: Le journal est sur la table basse.
    adjective: rond / ronde
  - term: un coussin
    meaning: cushion
    topic: living room
    level: 2
    example: Elle pose un coussin sur le canapé.
    adjective: violet / violette
  - term: un rideau
    meaning: curtain
    topic: living room
    level: 2
    example: Je tire le rideau de la fenêtre.
    adjective: long / longue
  - term: un tableau / une peinture
    meaning: painting
    topic: living room
    level: 2
    example: Ce tableau représente la mer.
    adjective: beau / belle
  - term: une plante
    meaning: plant
    topic: living room
    level: 2
    example: Cette plante a besoin de lumière.
    adjective: vert / verte
  - term: une cheminée
    meaning: fireplace
    topic: living room
    level: 2
    example: Un feu brûle dans la cheminée.
    adjective: ancien / ancienne
  - term: une horloge / une pendule
    meaning: clock
    topic: living room
    level: 2
    example: La vieille horloge sonne midi.
    adjective: vieux / vieille
  - term: une télécommande
    meaning: remote control
    topic: living room
    level: 3
    example: Je cherche la télécommande de la télé.
    adjective: noir / noire
  - term: un vase
    meaning: vase
    topic: living room
    level: 3
    example: Mets les fleurs dans le vase.
    adjective: plein / pleine
  - term: une bougie / une chandelle
    meaning: candle
    topic: living room
    level: 3
    example: Il allume une bougie pour le dîner.
    adjective: blanc / blanche
  - term: le plafond
    meaning: ceiling
    topic: living room
    level: 3
    example: Une araignée marche sur le plafond.
    adjective: haut / haute
  - term: un mur
    meaning: wall
    topic: living room
    level: 3
    example: Le tableau est accroché au mur.
    adjective: blanc / blanche
  - term: un interrupteur
    meaning: light switch
    topic: living room
    level: 3
    example: Appuie sur l'interrupteur pour allumer.
    adjective: petit / petite
  - term: un escalier
    meaning: staircase, stairs
    object: staircase
    topic: living room
    level: 3
    example: Cet escalier mène aux chambres.
    adjective: étroit / étroite
  - term: une table
    meaning: table
    topic: kitchen
    level: 1
    example: Le repas est sur la table.
    adjective: rond / ronde
  - term: une chaise
    meaning: chair
    topic: kitchen
    level: 1
    example: Prends une chaise et assieds-toi.
    adjective: léger / légère
  - term: un réfrigérateur / un frigo
    meaning: refrigerator, fridge
    object: refrigerator
    topic: kitchen
    level: 1
    example: Le lait est dans le réfrigérateur.
    adjective: plein / pleine
  - term: un four
    meaning: oven
    topic: kitchen
    level: 1
    example: Le gâteau cuit dans le four.
    adjective: chaud / chaude
  - term: une assiette
    meaning: plate
    topic: kitchen
    level: 1
    example: Mon assiette est déjà vide.
    adjective: creux / creuse
  - term: un verre
    meaning: glass
    topic: kitchen
    level: 1
    example: Je bois un verre de lait.
    adjective: plein / pleine
  - term: une tasse
    meaning: cup
    topic: kitchen
    level: 1
    example: Elle prend une tasse de thé.
    adjective: chaud / chaude
  - term: un couteau
    meaning: knife
    topic: kitchen
    level: 2
    example: Ce couteau coupe très bien.
    adjective: pointu / pointue
  - term: une fourchette
    meaning: fork
    topic: kitchen
    level: 2
    example: On mange les pâtes avec une fourchette.
    adjective: petit / petite
  - term: une cuillère / une cuiller
    meaning: spoon
    topic: kitchen
    level: 2
    example: Il faut une cuillère pour la soupe.
    adjective: grand / grande
  - term: un évier
    meaning: kitchen sink
    object: sink
    topic: kitchen
    level: 2
    example: La vaisselle sale est dans l'évier.
    adjective: profond / profonde
  - term: une casserole
    meaning: saucepan
    topic: kitchen
    level: 2
    example: L'eau bout dans la casserole.
    adjective: lourd / lourde
  - term: une bouteille
    meaning: bottle
    topic: kitchen
    level: 2
    example: Cette bouteille contient de l'huile.
    adjective: plein / pleine
  - term: un bol
    meaning: bowl
    topic: kitchen
    level: 2
    example: Je mange un bol de céréales.
    adjective: bleu / bleue
  - term: une poêle
    meaning: frying pan
    topic: kitchen
    level: 3
    example: Les œufs cuisent dans la poêle.
    adjective: chaud / chaude
  - term: une cuisinière
    meaning: stove, cooker
    object: stove
    topic: kitchen
    level: 3
    example: La soupe chauffe sur la cuisinière.
    adjective: neuf / neuve
  - term: un lave-vaisselle
    meaning: dishwasher
    topic: kitchen
    level: 3
    example: Range les verres dans le lave-vaisselle.
  - term: une bouilloire
    meaning: kettle
    topic: kitchen
    level: 3
    example: La bouilloire siffle dans la cuisine.
    adjective: chaud / chaude
  - term: un placard
    meaning: cupboard
    topic: kitchen
    level: 3
    example: Le sucre est dans le placard.
    adjective: ouvert / ouverte
  - term: une poubelle
    meaning: trash can, bin
    object: trash can
    topic: kitchen
    level: 3
    example: Jette ce papier à la poubelle.
    adjective: plein / pleine
  - term: un congélateur
    meaning: freezer
    topic: kitchen
    level: 3
    example: La glace est dans le congélateur.
    adjective: froid / froide
  - term: un lit
    meaning: bed
    topic: bedroom
    level: 1
    example: Je fais mon lit avant de partir.
    adjective: grand / grande
  - term: un oreiller
    meaning: pillow
    topic: bedroom
    level: 1
    example: Il pose la tête sur son oreiller.
    adjective: blanc / blanche
  - term: une armoire / une penderie
    meaning: wardrobe
    topic: bedroom
    level: 1
    example: Mes vêtements sont dans l'armoire.
    adjective: ancien / ancienne
  - term: un réveil / un réveille-matin
    meaning: alarm clock
    topic: bedroom
    level: 1
    example: Mon réveil sonne à sept heures.
    adjective: bruyant / bruyante
  - term: une couverture
    meaning: blanket
    topic: bedroom
    level: 1
    example: Cette couverture tient bien chaud.
    adjective: doux / douce
  - term: une chemise
    meaning: shirt
    topic: bedroom
    level: 1
    example: Il repasse sa chemise bleue.
    adjective: blanc / blanche
  - term: une chaussure / un soulier
    meaning: shoe
    topic: bedroom
    level: 1
    example: J'ai perdu une chaussure sous le lit.
    adjective: noir / noire
  - term: un drap
    meaning: sheet
    topic: bedroom
    level: 2
    example: Je mets un drap propre sur le lit.
    adjective: blanc / blanche
  - term: une commode
    meaning: chest of drawers
    topic: bedroom
    level: 2
    example: Les pulls sont dans la commode.
    adjective: bas / basse
  - term: une table de nuit / une table de chevet
    meaning: nightstand, bedside table
    object: nightstand
    topic: bedroom
    level: 2
    example: Mes lunettes sont sur la table de nuit.
    adjective: petit / petite
  - term: un tiroir
    meaning: drawer
    topic: bedroom
    level: 2
    example: Ce tiroir ne ferme plus.
    adjective: ouvert / ouverte
  - term: une robe
    meaning: dress
    topic: bedroom
    level: 2
    example: Elle porte une robe rouge.
    adjective: long / longue
  - term: un manteau
    meaning: coat
    topic: bedroom
    level: 2
    example: Mets ton manteau pour sortir.
    adjective: chaud / chaude
  - term: un jouet
    meaning: toy
    topic: bedroom
    level: 2
    example: Le bébé dort avec son jouet préféré.
    adjective: neuf / neuve
  - term: un matelas
    meaning: mattress
    topic: bedroom
    level: 3
    example: Ce matelas est trop dur.
    adjective: dur / dure
  - term: une couette
    meaning: duvet
    topic: bedroom
    level: 3
    example: Je reste au chaud sous la couette.
    adjective: épais / épaisse
  - term: un cintre
    meaning: coat hanger
    topic: bedroom
    level: 3
    example: Mets ta veste sur un cintre.
    adjective: léger / légère
  - term: une valise
    meaning: suitcase
    topic: bedroom
    level: 3
    example: Elle prépare sa valise pour le voyage.
    adjective: lourd / lourde
  - term: un volet
    meaning: shutter
    topic: bedroom
    level: 3
    example: Le vent fait claquer le volet.
    adjective: fermé / fermée
  - term: une pantoufle / un chausson
    meaning: slipper
    topic: bedroom
    level: 3
    example: Le chien a pris ma pantoufle.
    adjective: vieux / vieille
  - term: un bijou
    meaning: piece of jewellery
    topic: bedroom
    level: 3
    example: Ce bijou vient de ma grand-mère.
    adjective: beau / belle
  - term: une douche
    meaning: shower
    topic: bathroom
    level: 1
    example: Je prends une douche bien chaude.
    adjective: froid / froide
  - term: une baignoire
    meaning: bathtub, bath
    object: bathtub
    topic: bathroom
    level: 1
    example: La baignoire est pleine d'eau.
    adjective: blanc / blanche
  - term: un lavabo
    meaning: washbasin
    topic: bathroom
    level: 1
    example: Lave-toi les mains au lavabo.
    adjective: blanc / blanche
  - term: un miroir / une glace
    meaning: mirror
    topic: bathroom
    level: 1
    example: Elle se regarde dans le miroir.
    adjective: rond / ronde
  - term: une serviette / une serviette de bain
    meaning: towel
    topic: bathroom
    level: 1
    example: Je me sèche avec une serviette.
    adjective: sec / sèche
  - term: un savon
    meaning: bar of soap
    topic: bathroom
    level: 1
    example: Ce savon sent la lavande.
    adjective: parfumé / parfumée
  - term: des toilettes (f pl)
    meaning: toilet
    topic: bathroom
    level: 1
    example: Les toilettes sont au bout du couloir.
  - term: une brosse à dents
    meaning: toothbrush
    topic: bathroom
    level: 2
    example: Ma brosse à dents est dans le verre.
    adjective: neuf / neuve
  - term: du dentifrice
    meaning: toothpaste
    topic: bathroom
    level: 2
    example: Il ne reste plus de dentifrice.
  - term: un peigne
    meaning: comb
    topic: bathroom
    level: 2
    example: Il se coiffe avec un peigne.
    adjective: noir / noire
  - term: un robinet
    meaning: tap, faucet
    object: tap
    topic: bathroom
    level: 2
    example: Ferme bien le robinet d'eau chaude.
    adjective: ouvert / ouverte
  - term: du shampooing / du shampoing
    meaning: shampoo
    topic: bathroom
    level: 2
    example: Ce shampooing pique les yeux.
  - term: l'eau (f)
    meaning: water
    topic: bathroom
    level: 2
    example: L'eau du bain est trop chaude.
    adjective: froid / froide
  - term: une éponge
    meaning: sponge
    topic: bathroom
    level: 2
    example: Je nettoie le lavabo avec une éponge.
    adjective: mouillé / mouillée
  - term: un rasoir
    meaning: razor
    topic: bathroom
    level: 3
    example: Mon père utilise un rasoir électrique.
    adjective: neuf / neuve
  - term: un sèche-cheveux / un séchoir
    meaning: hair dryer
    topic: bathroom
    level: 3
    example: Ce sèche-cheveux fait beaucoup de bruit.
  - term: un lave-linge / une machine à laver
    meaning: washing machine
    topic: bathroom
    level: 3
    example: Les draps sont dans le lave-linge.
  - term: un peignoir / une robe de chambre
    meaning: bathrobe
    topic: bathroom
    level: 3
    example: Il met son peignoir après le bain.
    adjective: blanc / blanche
  - term: une balance / un pèse-personne
    meaning: bathroom scales
    topic: bathroom
    level: 3
    example: Elle monte sur la balance.
    adjective: précis / précise
  - term: un panier à linge
    meaning: laundry basket
    topic: bathroom
    level: 3
    example: Mets tes chaussettes dans le panier à linge.
    adjective: plein / pleine
  - term: un gant de toilette
    meaning: washcloth
    topic: bathroom
    level: 3
    example: Je me lave avec un gant de toilette.
    adjective: mouillé / mouillée
  - term: un bureau
    meaning: desk
    topic: study
    level: 1
    example: Je travaille à mon bureau.
    adjective: grand / grande
  - term: un livre
    meaning: book
    topic: study
    level: 1
    example: Ce livre raconte une belle histoire.
    plural: livres
    adjective: intéressant / intéressante
  - term: un ordinateur
    meaning: computer
    topic: study
    level: 1
    example: Elle allume son ordinateur portable.
    adjective: lent / lente
  - term: un stylo
    meaning: pen
    topic: study
    level: 1
    example: Je signe avec un stylo bleu.
    adjective: noir / noire
  - term: un crayon
    meaning: pencil
    topic: study
    level: 1
    example: Il dessine avec un crayon rouge.
    adjective: pointu / pointue
  - term: un téléphone
    meaning: telephone, phone
    object: telephone
    topic: study
    level: 1
    example: Le téléphone sonne dans le bureau.
    adjective: neuf / neuve
  - term: un cahier
    meaning: notebook
    topic: study
    level: 1
    example: J'écris la date dans mon cahier.
    adjective: bleu / bleue
  - term: une étagère
    meaning: shelf
    topic: study
    level: 2
    example: Les livres sont sur l'étagère.
    adjective: haut / haute
  - term: un écran
    meaning: screen
    topic: study
    level: 2
    example: Cet écran est trop petit.
    adjective: plat / plate
  - term: un clavier
    meaning: keyboard
    topic: study
    level: 2
    example: Il tape vite sur son clavier.
    adjective: noir / noire
  - term: une souris
    meaning: mouse
    topic: study
    level: 2
    example: Clique avec le bouton de la souris.
    adjective: gris / grise
  - term: un journal
    meaning: newspaper
    topic: study
    level: 2
    example: Ma mère lit le journal du matin.
    adjective: régional / régionale
  - term: une lettre
    meaning: letter
    topic: study
    level: 2
    example: J'écris une lettre à mon amie.
    adjective: long / longue
  - term: une clé / une clef
    meaning: key
    topic: study
    level: 2
    example: Cette clé ouvre le tiroir.
    adjective: petit / petite
  - term: une imprimante
    meaning: printer
    topic: study
    level: 3
    example: Cette imprimante n'a plus de papier.
    adjective: lent / lente
  - term: une gomme
    meaning: eraser
    topic: study
    level: 3
    example: Efface ce mot avec ta gomme.
    adjective: blanc / blanche
  - term: une règle
    meaning: ruler
    topic: study
    level: 3
    example: Trace un trait avec ta règle.
    adjective: long / longue
  - term: des ciseaux (m pl)
    meaning: scissors
    topic: study
    level: 3
    example: Je coupe le papier avec des ciseaux.
  - term: un calendrier
    meaning: calendar
    topic: study
    level: 3
    example: Note la date sur le calendrier.
    adjective: ancien / ancienne
  - term: une enveloppe
    meaning: envelope
    topic: study
    level: 3
    example: Colle un timbre sur l'enveloppe.
    adjective: fermé / fermée
  - term: un dictionnaire
    meaning: dictionary
    topic: study
    level: 3
    example: Cherche ce mot dans le dictionnaire.
    adjective: lourd / lourde
  - term: un arbre
    meaning: tree
    topic: garden
    level: 1
    example: Cet arbre donne des pommes.
    adjective: grand / grande
  - term: une fleur
    meaning: flower
    topic: garden
    level: 1
    example: Une abeille se pose sur la fleur.
    adjective: beau / belle
  - term: un banc
    meaning: bench
    topic: garden
    level: 1
    example: Nous sommes assis sur un banc.
    adjective: vert / verte
  - term: un vélo / une bicyclette
    meaning: bicycle, bike
    object: bicycle
    topic: garden
    level: 1
    example: Je vais à l'école à vélo.
    adjective: neuf / neuve
  - term: un oiseau
    meaning: bird
    topic: garden
    level: 1
    example: Un oiseau chante sur le toit.
    adjective: petit / petite
  - term: un chat
    meaning: cat
    topic: garden
    level: 1
    example: Le chat grimpe à l'arbre.
    adjective: noir / noire
  - term: un ballon / une balle
    meaning: ball
    topic: garden
    level: 1
    example: Les enfants jouent avec un ballon.
    adjective: rond / ronde
  - term: l'herbe (f) / le gazon
    meaning: grass
    topic: garden
    level: 2
    example: Le chien se roule dans l'herbe.
    adjective: vert / verte
  - term: une feuille
    meaning: leaf
    topic: garden
    level: 2
    example: Une feuille tombe de l'arbre.
    adjective: sec / sèche
  - term: un toit
    meaning: roof
    topic: garden
    level: 2
    example: La pluie tombe sur le toit.
    adjective: plat / plate
  - term: une piscine
    meaning: swimming pool
    topic: garden
    level: 2
    example: Nous nageons dans la piscine.
    adjective: profond / profonde
  - term: une balançoire
    meaning: swing
    topic: garden
    level: 2
    example: Ma sœur joue sur la balançoire.
    adjective: neuf / neuve
  - term: un portail
    meaning: gate
    topic: garden
    level: 2
    example: Ferme le portail du jardin.
    adjective: ouvert / ouverte
  - term: une boîte aux lettres
    meaning: mailbox, letterbox
    object: mailbox
    topic: garden
    level: 2
    example: Le facteur ouvre la boîte aux lettres.
    adjective: plein / pleine
  - term: la haie
    meaning: hedge
    topic: garden
    level: 3
    example: Mon voisin taille la haie.
    adjective: haut / haute
  - term: le hérisson
    meaning: hedgehog
    topic: garden
    level: 3
    example: Le hérisson dort sous les feuilles.
    adjective: petit / petite
  - term: un arrosoir
    meaning: watering can
    topic: garden
    level: 3
    example: Je remplis mon arrosoir au robinet.
    adjective: plein / pleine
  - term: une pelle
    meaning: shovel
    topic: garden
    level: 3
    example: Il creuse un trou avec une pelle.
    adjective: lourd / lourde
  - term: un râteau
    meaning: rake
    topic: garden
    level: 3
    example: Ramasse les feuilles avec le râteau.
    adjective: neuf / neuve
  - term: une échelle
    meaning: ladder
    topic: garden
    level: 3
    example: Elle monte sur une échelle.
    adjective: long / longue
  - term: un caillou / un galet
    meaning: pebble
    topic: garden
    level: 3
    example: J'ai un caillou dans ma chaussure.
    adjective: rond / ronde
activities:
  - id: laying-the-table
    text: "Lay the table: the plate (une assiette) in the middle, the fork (une fourchette) on its left, the knife (un couteau) and the spoon (une cuillère) on its right."
    teaches: [une assiette, une fourchette, un couteau, une cuillère]
  - id: making-the-bed
    text: "Make the bed from the bottom up: the mattress (un matelas), a sheet (un drap), the duvet (une couette), and last the pillow (un oreiller)."
    teaches: [un matelas, un drap, une couette, un oreiller]
  - id: two-sinks
    text: "French has two sinks: dishes go in un évier, and hands in un lavabo."
    teaches: [un évier, un lavabo]
